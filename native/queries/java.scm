(class_declaration name: (identifier) @name) @definition.class
(record_declaration name: (identifier) @name) @definition.record
(interface_declaration name: (identifier) @name) @definition.interface
(annotation_type_declaration name: (identifier) @name) @definition.interface
(enum_declaration name: (identifier) @name) @definition.enum
(enum_constant name: (identifier) @name) @definition.constant
(method_declaration name: (identifier) @name) @definition.method
(annotation_type_element_declaration name: (identifier) @name) @definition.method
(constructor_declaration name: (identifier) @name) @definition.constructor
(compact_constructor_declaration name: (identifier) @name) @definition.constructor
(field_declaration declarator: (variable_declarator name: (identifier) @name)) @definition.field
(constant_declaration declarator: (variable_declarator name: (identifier) @name)) @definition.constant
(module_declaration name: (_) @name) @definition.module
(record_declaration parameters: (formal_parameters (formal_parameter name: (identifier) @name) @definition.field))

(superclass [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .) (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])]) @reference.implementation
(super_interfaces (type_list [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .) (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])])) @reference.implementation
(extends_interfaces (type_list [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .) (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])])) @reference.implementation
(object_creation_expression type: [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .) (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])] (class_body)) @reference.implementation
(object_creation_expression type: [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .) (generic_type [(type_identifier) @name (scoped_type_identifier (type_identifier) @name .)])]) @reference.call
(import_declaration (scoped_identifier) @name) @reference.import
(method_invocation name: (identifier) @reference.call)
(method_reference "::" . (identifier) @reference.call)
(method_reference . (identifier) @reference.capitalized)
(method_invocation object: (identifier) @reference.capitalized)
(field_access object: (identifier) @reference.capitalized)
(marker_annotation name: (identifier) @reference.type)
(annotation name: (identifier) @reference.type)
(type_identifier) @reference.type
