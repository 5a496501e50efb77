/* Variables and blocks of script, and whom each belongs to. The script compiler reads the blocks'
 * insides; here they are only noted. */
#include <string.h>

#include "core/load/loader.h"

void owner_open(struct loader *loader, struct owner owner)
{
    if (loader->owner.placement)
        loader->owner.placement->traits = traits_store(loader, &loader->owner.traits);
    loader->owner = owner;
}

void owner_open_actor(struct loader *loader, enum block_owner kind, struct placement *placement,
                      const struct traits *traits)
{
    owner_open(loader,
               (struct owner){kind, &loader->owner.traits.handlers, &loader->owner.traits.own_vars,
                              placement, *traits, &loader->owner.traits.readouts});
}

void owner_open_tile(struct loader *loader)
{
    uint8_t symbol = 0;
    loader_symbol(loader, words_next(&loader->words), "tile's symbol", &symbol);
    owner_open(loader, (struct owner){.kind = OWNER_TILE,
                                      .handlers = &loader->map->tiles[symbol].handlers});
}

void owner_open_kind(struct loader *loader)
{
    struct kind *kind = &loader->map->kinds.at[loader->kind];
    owner_open(loader, (struct owner){.kind = OWNER_ACTOR,
                                      .handlers = &kind->handlers,
                                      .own_vars = &kind->own_vars,
                                      .readouts = &kind->readouts});
}

/* ---- Variables ---- */

/* Takes the variable's name, less any `self.`, and says whether that was there. */
static bool take_var_name(struct words *words, struct word *name)
{
    struct word head;
    struct word rest = *name = words_next(words);
    if (!word_split(&rest, '.', &head) || !word_is(head, "self"))
        return false;
    *name = rest;
    return true;
}

static void note_block(struct loader *loader, enum block_kind kind, uint32_t index)
{
    struct block block = {kind, loader->owner.kind, loader->scene, index, loader->before};
    block.lines.end = loader->lines.at;
    (void)LOADER_PUSH(loader, &loader->blocks, BLOCKS_MAX, "handlers and scripts", block);
}

void vars_declare(struct loader *loader)
{
    struct word name;
    if (take_var_name(&loader->words, &name))
        return;
    const struct var var = {.name = loader_new_name(loader, NAME_VAR, name), .holds = ANY_VALUE};
    if (LOADER_PUSH(loader, &loader->map->vars, VARS_MAX, "variables", var))
        loader_declare(loader, NAME_VAR, loader->map->vars.count - 1);
}

/* Settings are read before anything is compiled, so they know only a constant that is a number. */
static struct value read_plain_number(struct words words)
{
    int64_t decimal = 0;
    words_accept(&words, "=");
    const struct word digits = words_next(&words);
    return number_parse_scaled(digits.text, digits.length, KOMA_UNIT, &decimal) == NUMBER_OK &&
                   words_done(&words)
               ? fraction_value(decimal)
               : value_make(VALUE_NONE, 0);
}

void constants_declare(struct loader *loader)
{
    const map_string name = loader_new_name(loader, NAME_CONST, words_next(&loader->words));
    const struct var constant = {.name = name, .initial = read_plain_number(loader->words)};
    if (LOADER_PUSH(loader, &loader->map->constants, VARS_MAX, "constants", constant))
        loader_declare(loader, NAME_CONST, loader->map->constants.count - 1);
}

void constants_note(struct loader *loader)
{
    const struct word name = words_next(&loader->words);
    if (map_find(loader->map, NAME_VAR, NONE, name.text, name.length) != NONE)
        words_fail(&loader->words, name, "'%.*s' is a variable too", WORD_ARGS(name));
    note_block(loader, BLOCK_CONST, loader->constant_count++);
}

/* False for all but a plain whole number, which is all that the loader can compare. */
static bool read_plain_value(struct words words, struct value *value)
{
    struct report ignored = {0};
    int32_t whole = 0;
    words.report = &ignored;
    words.numbers = (struct number_names){0};
    if (words_accept(&words, "=") || !words_done(&words)) {
        const struct word digits = words_next(&words);
        if (memchr(digits.text, '.', digits.length) ||
            !words_integer(&words, digits, "", INT32_MIN, INT32_MAX, &whole))
            return false;
    }
    *value = whole_value(whole);
    return words_done(&words);
}

static uint32_t find_or_add_own_var(struct loader *loader, struct word name)
{
    koma_map *map = loader->map;
    const uint32_t known = map_find(map, NAME_OWN_VAR, 0, name.text, name.length);
    if (known != NONE)
        return known;
    const map_string string = loader_new_name(loader, NAME_OWN_VAR, name);
    if (!string || !LOADER_PUSH(loader, &map->own_vars, OWN_VARS_MAX, "names of actors' variables",
                                (struct var){.name = string}))
        return NONE;
    loader_declare(loader, NAME_OWN_VAR, map->own_vars.count - 1);
    return map->own_vars.count - 1;
}

void vars_read(struct loader *loader)
{
    koma_map *map = loader->map;
    struct word name;
    if (!take_var_name(&loader->words, &name)) {
        note_block(loader, BLOCK_VAR, loader->var_count++);
        return;
    }
    struct own_var_value own = {.var = find_or_add_own_var(loader, name)};
    const bool is_plain = read_plain_value(loader->words, &own.value);
    /* Until it is compiled, any other value is unlike all others, so no actors share its traits. */
    if (!is_plain)
        own.value = value_make(VALUE_INDEX, loader->blocks.count);
    struct span *owned = loader->owner.own_vars;
    if (!owned) {
        loader_fail(loader, "'var self.' needs an actor, a kind or the player above it");
        return;
    }
    for (uint32_t i = 0; i < owned->count; i++) {
        if (map->own_var_values.at[owned->first + i].var == own.var) {
            words_fail(&loader->words, name, "self.%.*s is declared twice", WORD_ARGS(name));
            return;
        }
    }
    if (own.var == NONE || !report_allocated(loader->report, ARRAY_PUSH(&map->own_var_values, own)))
        return;
    span_extend(owned, map->own_var_values.count - 1);
    if (!is_plain)
        note_block(loader, BLOCK_OWN_VAR, map->own_var_values.count - 1);
}

/* ---- Blocks ---- */

void blocks_declare_script(struct loader *loader)
{
    struct word rest = words_next(&loader->words);
    struct word head;
    word_split(&rest, '(', &head);
    const map_string name = loader_new_name(loader, NAME_SCRIPT, head);
    if (LOADER_PUSH(loader, &loader->map->scripts, BLOCKS_MAX, "scripts", name))
        loader_declare(loader, NAME_SCRIPT, loader->map->scripts.count - 1);
}

void blocks_note_handler(struct loader *loader)
{
    if (!loader->owner.handlers) {
        loader_fail(loader, "'on' needs an actor, a kind, a tile, a scene or the player above it");
        return;
    }
    span_extend(loader->owner.handlers, loader->handler_count++);
    note_block(loader, BLOCK_HANDLER, NONE);
}

void blocks_note_script(struct loader *loader)
{
    note_block(loader, BLOCK_SCRIPT, NONE);
}

void blocks_note_status(struct loader *loader)
{
    note_block(loader, BLOCK_STATUS, NONE);
}

void blocks_note_readout(struct loader *loader)
{
    if (loader->owner.readouts)
        span_extend(loader->owner.readouts, loader->readout_count);
    loader->readout_count++;
    note_block(loader, BLOCK_READOUT, loader->owner.readouts != NULL);
}

uint32_t blocks_note_setting(struct loader *loader, const struct settings *settings,
                             enum setting key)
{
    const char *start = settings->values[key].text - settings_is_quoted(settings, key);
    note_block(loader, BLOCK_SETTING, (uint32_t)(start - settings->words->line.text));
    return loader->setting_count++;
}

static size_t block_size(const struct block *block)
{
    return (size_t)(block->lines.end - block->lines.at);
}

void blocks_compile(struct loader *loader)
{
    koma_map *map = loader->map;
    size_t size = 0;
    for (uint32_t i = 0; i < loader->blocks.count; i++)
        size += block_size(&loader->blocks.at[i]);
    if (!report_allocated(loader->report, ARRAY_RESIZE(&map->script_text, size + 1)))
        return;

    char *copy = map->script_text.at;
    for (uint32_t i = 0; i < loader->blocks.count; i++) {
        struct block *block = &loader->blocks.at[i];
        size = block_size(block);
        block->lines.at = memcpy(copy, block->lines.at, size);
        block->lines.end = copy += size;
    }
    *copy = '\0';
    program_compile(map, loader->blocks.at, loader->blocks.count, loader->report, loader->warnings);
}
