[(line_comment) (block_comment)] @comment
[(string_literal) (multiline_string_literal) (character_literal)] @string
[(number_literal) (float_literal)] @number
(annotation) @attribute
(user_type (identifier) @type)
(class_declaration name: (identifier) @type)
(object_declaration name: (identifier) @type)
(function_declaration name: (identifier) @function)
(call_expression . (identifier) @function)
[
  "package" "import" "class" "interface" "object" "fun" "val" "var" "typealias" "constructor" "init" "companion"
  "if" "else" "when" "for" "while" "do" "try" "catch" "finally" "throw" "return" "is" "in" "as" "by" "this" "super"
  (visibility_modifier) (inheritance_modifier) (member_modifier) (function_modifier) (class_modifier)
] @keyword
