(function_statement (function_name) @name) @definition.function
(class_statement . (simple_name) @name) @definition.class
(class_method_definition (simple_name) @name) @definition.method
(class_property_definition (variable) @name) @definition.property
(enum_statement (simple_name) @name) @definition.enum
(enum_member (simple_name) @name) @definition.constant

(class_statement ":" . (simple_name) @name) @reference.implementation
(command_name) @reference.call
(invokation_expression (member_name (simple_name) @name)) @reference.call
(type_name) @reference.type
