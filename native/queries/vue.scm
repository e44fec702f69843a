; TypeScript's grammar reads JavaScript too.
(script_element (raw_text) @injection.typescript)
(style_element (raw_text) @injection.css)

(start_tag (tag_name) @reference.capitalized)
(self_closing_tag (tag_name) @reference.capitalized)
