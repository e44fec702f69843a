(create_table (object_reference name: (identifier) @name)) @definition.table
(create_view (object_reference name: (identifier) @name)) @definition.view
(create_materialized_view (object_reference name: (identifier) @name)) @definition.view
(create_function (object_reference name: (identifier) @name)) @definition.function
(create_type (object_reference name: (identifier) @name)) @definition.type
(create_sequence (object_reference name: (identifier) @name)) @definition.variable
(create_trigger (keyword_trigger) . (object_reference name: (identifier) @name)) @definition.trigger
(create_index column: (identifier) @name) @definition.index
(column_definitions (column_definition name: (_) @name) @definition.field)

(invocation (object_reference name: (identifier) @name)) @reference.call
(object_reference name: (identifier) @reference.type)
