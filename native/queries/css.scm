(rule_set (selectors (_) @name)) @definition.selector
(keyframes_statement (keyframes_name) @name) @definition.keyframes
(declaration (property_name) @name (#match? @name "^--")) @definition.variable

(import_statement (string_value (string_content) @name)) @reference.import
(call_expression (function_name) @function (arguments . (plain_value) @name) (#any-of? @function "var")) @reference.type
