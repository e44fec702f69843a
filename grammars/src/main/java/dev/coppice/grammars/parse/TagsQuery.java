package dev.coppice.grammars.parse;

import java.util.List;

/** A grammar with its compiled query. */
interface TagsQuery {
    /** The tags in UTF-8 text, outer ones before those inside them. */
    List<Tag> tags(byte[] text);
}
