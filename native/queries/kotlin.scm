(class_declaration "interface" name: (identifier) @name) @definition.interface
(class_declaration name: (identifier) @name) @definition.class
(object_declaration name: (identifier) @name) @definition.object
(function_declaration name: (identifier) @name) @definition.function
(type_alias type: (identifier) @name) @definition.type
(enum_entry (identifier) @name) @definition.constant
(source_file (property_declaration (variable_declaration (identifier) @name)) @definition.variable)
(class_body (property_declaration (variable_declaration (identifier) @name)) @definition.property)
(enum_class_body (property_declaration (variable_declaration (identifier) @name)) @definition.property)
(class_parameter ["val" "var"] (identifier) @name) @definition.property
(companion_object name: (identifier) @name) @definition.object

(delegation_specifier [
  (user_type (identifier) @name)
  (constructor_invocation (user_type (identifier) @name))
  (explicit_delegation (user_type (identifier) @name))]) @reference.implementation
(import (qualified_identifier) @name) @reference.import
(call_expression . [(identifier) @name (navigation_expression (identifier) @name .)]) @reference.call
(callable_reference (identifier) @name .) @reference.call
(infix_expression . (_) . (identifier) @name) @reference.call
(navigation_expression . (identifier) @reference.capitalized)
(user_type (identifier) @reference.type)
