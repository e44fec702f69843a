(call target: (identifier) @keyword (arguments . (alias) @name)
  (#any-of? @keyword "defmodule" "defprotocol" "defimpl")) @definition.module
(call target: (identifier) @keyword
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: (call target: (identifier) @name) operator: "when")])
  (#any-of? @keyword "def" "defp" "defmacro" "defmacrop" "defguard" "defguardp" "defdelegate")) @definition.function
(unary_operator operand: (call target: (identifier) @keyword
  (arguments . (binary_operator left: [(identifier) @name (call target: (identifier) @name)]))
  (#any-of? @keyword "type" "typep" "opaque"))) @definition.type
(unary_operator operand: (call target: (identifier) @keyword
  (arguments . (binary_operator left: [(call target: (identifier) @name) (binary_operator left: (call target: (identifier) @name))]))
  (#any-of? @keyword "callback" "macrocallback"))) @definition.prototype
(unary_operator operand: (call target: (identifier) @keyword (arguments . (binary_operator left: (call target: (identifier) @ignore)))
  (#any-of? @keyword "spec")))

(call target: (identifier) @keyword (arguments . (alias) @name) (#any-of? @keyword "behaviour" "use")) @reference.implementation
(call target: (identifier) @keyword (arguments . (alias) @name) (#any-of? @keyword "alias" "import" "require")) @reference.import
(call target: [(identifier) @name (dot right: (identifier) @name)]) @reference.call
(binary_operator operator: "|>" right: (identifier) @name) @reference.call
(alias) @reference.type
