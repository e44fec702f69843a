(class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
(method name: (_) @name) @definition.function
(singleton_method name: (_) @name) @definition.method
(assignment left: (constant) @name) @definition.constant
(call method: (identifier) @macro arguments: (argument_list (simple_symbol) @name) (#any-of? @macro "attr_reader" "attr_writer" "attr_accessor")) @definition.accessor
(call method: (identifier) @macro arguments: (argument_list . (simple_symbol) @name) (#any-of? @macro "alias_method" "define_method")) @definition.method
(call method: (identifier) @macro arguments: (argument_list . [(constant) @name (scope_resolution) @name (string (string_content) @name)]) block: (_)
  (#any-of? @macro "describe" "context")) @definition.suite
(alias name: (_) @name) @definition.method

(superclass [(constant) @name (scope_resolution name: (_) @name)]) @reference.implementation
(call method: (identifier) @macro arguments: (argument_list [(constant) @name (scope_resolution name: (_) @name)])
  (#any-of? @macro "include" "extend" "prepend")) @reference.implementation
(call method: (identifier) @macro arguments: (argument_list (string (string_content) @name))
  (#any-of? @macro "require" "require_relative")) @reference.import
(call method: (identifier) @name) @reference.call
; A name that is a statement of its own is a call without arguments.
(body_statement (identifier) @reference.call)
(then (identifier) @reference.call)
(block_body (identifier) @reference.call)
(constant) @reference.type
