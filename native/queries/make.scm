(rule (targets (word) @name (#match? @name "^[^.]"))) @definition.target
(variable_assignment name: (word) @name) @definition.variable
(define_directive name: (word) @name) @definition.macro

(include_directive filenames: (list (word) @name)) @reference.import
(prerequisites (word) @reference.call)
