; inherits: c
(function_definition declarator: (function_declarator
  declarator: (identifier) @ignore
  parameters: (parameter_list . (parameter_declaration type: (type_identifier) @container) . (parameter_declaration type: (type_identifier) @name) .))
  (#any-of? @ignore "TEST" "TEST_F" "TEST_P" "TYPED_TEST" "TYPED_TEST_P")) @definition.function
(class_specifier name: (qualified_identifier scope: (_) @container name: (_) @name) body: (_)) @definition.class
(struct_specifier name: [(qualified_identifier scope: (_) @container name: (_) @name) (template_type name: (type_identifier) @name)] body: (_)) @definition.struct
(class_specifier name: [(type_identifier) @name (template_type name: (type_identifier) @name)] body: (_)) @definition.class
(namespace_definition name: (_) @name) @definition.module
(alias_declaration name: (type_identifier) @name) @definition.type
(concept_definition name: (identifier) @name) @definition.type
(function_definition declarator: [
  (function_declarator declarator: [(field_identifier) (destructor_name) (operator_name)] @name)
  (_ (function_declarator declarator: [(identifier) (field_identifier) (operator_name)] @name))
]) @definition.function
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier scope: (_) @container name: [(identifier) (destructor_name) (operator_name)] @name))
  (function_declarator declarator: (qualified_identifier name: (qualified_identifier scope: (_) @container name: (_) @name)))
  (_ (function_declarator declarator: (qualified_identifier scope: (_) @container name: (_) @name)))
]) @definition.method
(field_declaration declarator: [
  (function_declarator declarator: [(field_identifier) (operator_name)] @name)
  (_ (function_declarator declarator: [(field_identifier) (operator_name)] @name))
]) @definition.prototype
(field_declaration declarator: (reference_declarator (field_identifier) @name)) @definition.field
(declaration declarator: [
  (function_declarator declarator: [(destructor_name) (operator_name)] @name)
  (reference_declarator (function_declarator declarator: [(identifier) (operator_name)] @name))
]) @definition.prototype
(declaration declarator: [
  (qualified_identifier scope: (_) @container name: (identifier) @name)
  (init_declarator declarator: (qualified_identifier scope: (_) @container name: (identifier) @name))
]) @definition.variable

(base_class_clause [
  (type_identifier) @name
  (template_type name: (type_identifier) @name)
  (qualified_identifier name: [(type_identifier) @name (template_type name: (type_identifier) @name) (qualified_identifier name: (type_identifier) @name)])
]) @reference.implementation
(call_expression function: [
  (template_function name: (identifier) @name)
  (field_expression field: [(template_method name: (field_identifier) @name) (qualified_identifier name: (_) @name)])
  (qualified_identifier name: [(identifier) @name (template_function name: (identifier) @name) (qualified_identifier name: (identifier) @name)])
]) @reference.call
(new_expression type: [(type_identifier) @name (qualified_identifier name: (type_identifier) @name)]) @reference.call
(namespace_identifier) @reference.capitalized
