(package_statement name: (package) @name) @definition.module
(class_statement name: (package) @name) @definition.class
(subroutine_declaration_statement name: (bareword) @name) @definition.function
(method_declaration_statement name: (bareword) @name) @definition.method
(use_statement module: (package) @pragma [(list_expression . (autoquoted_bareword) @name) (anonymous_hash_expression (list_expression (autoquoted_bareword) @name))]
  (#any-of? @pragma "constant")) @definition.constant

(use_statement module: (package) @pragma (_ content: (string_content) @name) (#any-of? @pragma "parent" "base")) @reference.implementation
(use_statement module: (package) @name) @reference.import
(function) @reference.call
(method_call_expression method: (method) @name) @reference.call
(method_call_expression invocant: (bareword) @reference.type)
