(comment) @comment
[(string_lit) (quoted_template) (heredoc_template)] @string
(numeric_lit) @number
[(bool_lit) (null_lit)] @constant
(block . (identifier) @keyword)
(attribute . (identifier) @property)
(function_call . (identifier) @function)
["for" "in" "if"] @keyword
