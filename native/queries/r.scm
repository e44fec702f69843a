(binary_operator lhs: (identifier) @name operator: ["<-" "<<-" "="] rhs: (function_definition)) @definition.function
(program (binary_operator lhs: (identifier) @name operator: ["<-" "="]) @definition.variable)

(call function: (identifier) @function arguments: (arguments . (argument value: (identifier) @name)) (#any-of? @function "library" "require")) @reference.import
(call function: [(identifier) @name (namespace_operator rhs: (identifier) @name) (extract_operator rhs: (identifier) @name)]) @reference.call
