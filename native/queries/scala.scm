(class_definition name: (_) @name) @definition.class
(object_definition name: (_) @name) @definition.object
(trait_definition name: (_) @name) @definition.trait
(enum_definition name: (_) @name) @definition.enum
(type_definition name: (_) @name) @definition.type
(function_definition name: (_) @name) @definition.function
(function_declaration name: (_) @name) @definition.function
(given_definition name: (_) @name) @definition.variable
(template_body (val_definition pattern: (identifier) @name) @definition.field)
(template_body (var_definition pattern: (identifier) @name) @definition.field)
(compilation_unit (val_definition pattern: (identifier) @name) @definition.variable)
(package_object name: (_) @name) @definition.object
(simple_enum_case name: (_) @name) @definition.constant
(full_enum_case name: (_) @name) @definition.constant
(template_body (val_declaration name: (identifier) @name) @definition.field)
(class_parameter ["val" "var"] name: (identifier) @name) @definition.field

(extends_clause type: [
  (type_identifier) @name
  (stable_type_identifier (type_identifier) @name)
  (generic_type type: (type_identifier) @name)]) @reference.implementation
(import_declaration path: (identifier) @name .) @reference.import
(namespace_selectors (identifier) @name) @reference.import
(call_expression function: [
  (identifier) @name
  (field_expression field: (identifier) @name)
  (generic_function function: [(identifier) @name (field_expression field: (identifier) @name)])]) @reference.call
(infix_expression operator: (identifier) @name) @reference.call
(field_expression value: (identifier) @reference.capitalized)
(type_identifier) @reference.type
