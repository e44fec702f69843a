(function_declaration name: (identifier) @name) @definition.function
(variable_declaration . (identifier) @name [(struct_declaration) (union_declaration)]) @definition.struct
(variable_declaration . (identifier) @name (enum_declaration)) @definition.enum
(variable_declaration . (identifier) @name (error_set_declaration)) @definition.enum
(source_file (variable_declaration . (identifier) @name) @definition.variable)
(container_field name: (identifier) @name) @definition.field

(builtin_function (builtin_identifier) @function (arguments (string (string_content) @name)) (#any-of? @function "@import")) @reference.import
(call_expression function: [(identifier) @name (field_expression member: (identifier) @name)]) @reference.call
(container_field type: (identifier) @reference.type)
(parameter type: (identifier) @reference.type)
(function_declaration type: (identifier) @reference.type)
(pointer_type (identifier) @reference.type)
(field_expression object: (identifier) @reference.capitalized)
