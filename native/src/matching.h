// Runs a query only where a match can start. The runtime's cursor works out each node's field, siblings and
// supertypes before it looks at its type, which for a tags query is a quarter of all the work.

typedef struct {
  const TSQuery *query;
  const TSLanguage *parsing_language;
  // By symbol, whether a pattern starts with it. NULL if some pattern depends on more than its first node's subtree.
  bool *starts_pattern;
} Tags;

static bool *pattern_starts(const TSQuery *query) {
  if (query->wildcard_root_pattern_count > 0) return NULL;
  for (uint32_t i = 0; i < query->pattern_map.size; i++) {
    const PatternEntry *entry = array_get(&query->pattern_map, i);
    const QueryStep *first = array_get(&query->steps, entry->step_index);
    if (!entry->is_rooted || first->depth > 0 || first->field || first->supertype_symbol || first->is_last_child) {
      return NULL;
    }
  }
  uint32_t count = ts_language_symbol_count(query->language);
  bool *starts = calloc(count, sizeof *starts);
  for (uint32_t symbol = 0, unused; starts && symbol < count; symbol++) {
    starts[symbol] = ts_query__pattern_map_search(query, ts_language_public_symbol(query->language, symbol), &unused);
  }
  return starts;
}

typedef void (*MatchesAt)(TSQueryCursor *cursor, const TSQuery *query, TSNode node);

static void find_matches(const Tags *tags, const TSTree *tree, uint32_t max_depth, MatchesAt matches_at) {
  TSQueryCursor *cursor = ts_query_cursor_new();
  ts_query_cursor_set_max_start_depth(cursor, tags->starts_pattern ? 0 : max_depth);
  matches_at(cursor, tags->query, ts_tree_root_node(tree));
  if (!tags->starts_pattern) return;

  typedef struct {
    const Subtree *subtree;
    Length start;  // before its padding
    uint32_t depth;
  } Parent;
  Array(Parent) pending = array_new();
  uint32_t symbol_count = ts_language_symbol_count(tree->language);
  if (ts_subtree_child_count(tree->root) > 0) array_push(&pending, ((Parent){&tree->root, length_zero(), 0}));
  while (pending.size > 0) {
    Parent parent = array_pop(&pending);
    const TSSymbol *aliases = ts_language_alias_sequence(tree->language, parent.subtree->ptr->production_id);
    const Subtree *child = ts_subtree_children(*parent.subtree), *end = child + parent.subtree->ptr->child_count;
    for (Length start = parent.start; child < end; start = length_add(start, ts_subtree_total_size(*child++))) {
      TSSymbol alias = aliases && !ts_subtree_extra(*child) ? *aliases++ : 0;
      TSSymbol symbol = alias ? alias : ts_subtree_symbol(*child);
      bool visible = alias || ts_subtree_visible(*child);
      if (visible && (symbol < symbol_count ? tags->starts_pattern[symbol] : symbol == ts_builtin_sym_error)) {
        matches_at(cursor, tags->query, ts_node_new(tree, child, length_add(start, ts_subtree_padding(*child)), alias));
      }
      if (ts_subtree_child_count(*child) > 0 && parent.depth + visible < max_depth) {
        array_push(&pending, ((Parent){child, start, parent.depth + visible}));
      }
    }
  }
}
