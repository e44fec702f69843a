(config_file (body (block . (identifier) @kind . (string_lit (template_literal) @name.prefix) . (string_lit (template_literal) @name) . (block_start)
  (#any-of? @kind "resource" "data")) @definition.block))
(config_file (body (block (string_lit (template_literal) @name) . (block_start)) @definition.block))
(config_file (body (block . (identifier) @name . (block_start)) @definition.block))
(config_file (body (attribute (identifier) @name) @definition.variable))
(config_file (body (block . (identifier) @kind (body (attribute (identifier) @name) @definition.variable) (#any-of? @kind "locals"))))

(function_call (identifier) @name) @reference.call
(expression (variable_expr) . (get_attr (identifier) @name)) @reference.type
