#include "core/save/bookmark.h"

/* How much each likeness counts, in finding the place that was meant. */
enum {
    SCORE_BRANCH = 8,
    SCORE_LINE = 8,
    SCORE_PAST = 5,
    SCORE_FUTURE = 4,
    SCORE_KEYWORD = 4,
    SCORE_OFFSET = 3,
    SCORE_NEIGHBOUR = 2,
};

/* The same, in finding the handler. Each outweighs all those after it. */
enum {
    SCORE_SAME_BLOCK = 32,
    SCORE_SAME_EVENT = 16,
    SCORE_SAME_CODE = 8,
    SCORE_HAS_LINE = 4,
    SCORE_HAS_PLACE = 2,
    SCORE_SAME_TWIN = 1,
};

struct handler_list {
    uint32_t at[2 * OWNER_MAX_HANDLERS];
    struct handler_mark marks[2 * OWNER_MAX_HANDLERS];
    uint32_t count;
};

struct handler_owner owner_of(const koma_map *map, struct subject self, uint32_t scene)
{
    if (self.kind == SUBJECT_NOBODY)
        return (struct handler_owner){{map->scenes.at[scene].handlers}};
    if (self.kind == SUBJECT_TILE)
        return (struct handler_owner){{map->tiles[self.symbol].handlers}};
    const struct traits *traits = &map->traits.at[self.traits];
    const struct span inherited =
        traits->kind == NONE ? (struct span){0} : map->kinds.at[traits->kind].handlers;
    return (struct handler_owner){{inherited, traits->handlers}};
}

static void add_handler(struct outlines *outlines, uint32_t index, uint32_t trigger,
                        struct handler_list *list)
{
    const struct handler *handler = &outlines->program->handlers.at[index];
    const struct landmark *first = fingerprint_keyword(outlines, handler->event) == trigger
                                       ? outline_block(outlines, handler->first)
                                       : NULL;
    if (!first)
        return;
    struct handler_mark mark = {trigger, fingerprint(outlines, handler->event), first->block,
                                first->block_code, 0};
    for (uint32_t i = 0; i < list->count; i++)
        mark.twin += list->marks[i].event == mark.event && list->marks[i].block == mark.block;
    list->marks[list->count] = mark;
    list->at[list->count++] = index;
}

/* Those of an owner's handlers that have a trigger. */
static void list_handlers(struct outlines *outlines, struct handler_owner owner, uint32_t trigger,
                          struct handler_list *list)
{
    list->count = 0;
    for (const struct span *span = owner.handlers; span < owner.handlers + 2; span++)
        for (uint32_t i = span->first; i < span->first + span->count; i++)
            add_handler(outlines, i, trigger, list);
}

void bookmark_make(struct outlines *outlines, struct handler_owner owner,
                   const struct thread *thread, const struct thread_frame *frames,
                   struct bookmark *bookmark)
{
    const struct program *program = outlines->program;
    const struct handler *handler = &program->handlers.at[thread->handler];
    struct handler_list list;
    list_handlers(outlines, owner, fingerprint_keyword(outlines, handler->event), &list);
    bookmark->handler = (struct handler_mark){0};
    bookmark->peer_count = bookmark->places.count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.at[i] == thread->handler)
            bookmark->handler = list.marks[i];
        else
            bookmark->peers[bookmark->peer_count++] = list.marks[i].block;
    }

    for (uint32_t depth = 0; thread->state != THREAD_ENDED && depth <= thread->call_count;
         depth++) {
        const uint32_t index = frames[depth].statement;
        const uint32_t script = program->statements.at[index].script;
        const uint32_t first = script == NONE ? handler->first : program->scripts.at[script].first;
        const struct landmark *landmarks = outline_block(outlines, first);
        if (!landmarks)
            return;
        struct bookmark_place place = {.landmark = landmarks[index - first]};
        if (frames[depth].call != NONE || thread->state != THREAD_READY)
            place.line = line_mark_of(outlines, index, frames[depth].call);
        outlines->failed |= !ARRAY_PUSH(&bookmark->places, place);
    }
}

/* ---- Finding a place ---- */

struct place_search {
    const struct landmark *saved;
    bool needs_call; /* the thread is within the script that the statement calls */
    bool endless;
};

static bool has_same_code(const struct landmark *saved, const struct landmark *mark)
{
    return mark->block_code == saved->block_code && mark->offset == saved->offset;
}

/* Whether there is reason to think that a thread was here, and not in some other branch. */
static bool may_be_place(const struct place_search *search, const struct landmark *mark,
                         const struct program *program, uint32_t statement)
{
    const struct landmark *saved = search->saved;
    if (search->needs_call && line_next_call(program, statement, NONE) == NONE)
        return false;
    if (has_same_code(saved, mark))
        return true;
    if (search->endless)
        return mark->line == saved->line ||
               (mark->keyword == saved->keyword &&
                (mark->before == saved->before || mark->after == saved->after));
    if (mark->future != saved->future)
        return mark->past == saved->past && mark->branch == saved->branch;
    return mark->future || mark->branch == saved->branch || mark->line == saved->line ||
           program->statements.at[statement].verb == VERB_RETURN;
}

static int32_t place_score(const struct landmark *saved, const struct landmark *mark)
{
    return SCORE_BRANCH * (mark->branch == saved->branch) +
           SCORE_LINE * (mark->line == saved->line) + SCORE_PAST * (mark->past == saved->past) +
           SCORE_FUTURE * (mark->future == saved->future) +
           SCORE_KEYWORD * (mark->keyword == saved->keyword) +
           SCORE_OFFSET * has_same_code(saved, mark) +
           SCORE_NEIGHBOUR * ((mark->before == saved->before) + (mark->after == saved->after));
}

/* The likeliest place in the block that starts at `first`, or NULL. Of two, the nearer wins. */
static const struct landmark *find_place(struct outlines *outlines, uint32_t first,
                                         const struct place_search *search)
{
    const struct landmark *saved = search->saved;
    const struct landmark *landmarks = outline_block(outlines, first);
    const uint32_t length = landmarks ? block_length(outlines->program, first) : 0;
    const struct landmark *best = NULL;
    int64_t most = INT64_MIN;
    if (saved->offset < length &&
        (landmarks->block == saved->block || landmarks->block_code == saved->block_code) &&
        may_be_place(search, &landmarks[saved->offset], outlines->program, first + saved->offset))
        return &landmarks[saved->offset];
    for (uint32_t i = 0; i < length; i++) {
        const int64_t score =
            ((int64_t)place_score(saved, &landmarks[i]) << 32) - llabs((int64_t)i - saved->offset);
        if (score > most && may_be_place(search, &landmarks[i], outlines->program, first + i)) {
            best = &landmarks[i];
            most = score;
        }
    }
    return best;
}

/* ---- Finding a handler ---- */

static bool is_peer(const struct bookmark *bookmark, uint32_t block)
{
    for (uint32_t i = 0; i < bookmark->peer_count; i++)
        if (bookmark->peers[i] == block)
            return true;
    return false;
}

/* 0 if it cannot be the one. */
static int32_t handler_score(struct outlines *outlines, const struct bookmark *bookmark,
                             uint32_t handler, const struct handler_mark *mark)
{
    const struct handler_mark *saved = &bookmark->handler;
    const int32_t score = SCORE_SAME_BLOCK * (mark->block == saved->block) +
                          SCORE_SAME_EVENT * (mark->event == saved->event) +
                          SCORE_SAME_CODE * (mark->block_code == saved->block_code);
    if (score == 0 || (mark->block != saved->block && is_peer(bookmark, mark->block)))
        return 0;
    const struct landmark *start =
        bookmark->places.count > 0 ? &bookmark->places.at->landmark : NULL;
    const struct place_search search = {start, false, start && start->endless};
    const struct landmark *place =
        start ? find_place(outlines, outlines->program->handlers.at[handler].first, &search) : NULL;
    return score + SCORE_HAS_LINE * (place && place->line == search.saved->line) +
           SCORE_HAS_PLACE * (place != NULL) + SCORE_SAME_TWIN * (mark->twin == saved->twin);
}

static uint32_t find_handler(struct outlines *outlines, struct handler_owner owner,
                             const struct bookmark *bookmark)
{
    struct handler_list list;
    list_handlers(outlines, owner, bookmark->handler.trigger, &list);
    uint32_t best = NONE;
    int32_t most = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        const int32_t score = handler_score(outlines, bookmark, list.at[i], &list.marks[i]);
        if (score > most) {
            best = list.at[i];
            most = score;
        }
    }
    return best;
}

/* ---- Deciding ---- */

static struct debts debts_of(const struct bookmark *bookmark, uint32_t from_depth)
{
    struct debts debts = {false, false, false};
    for (uint32_t i = from_depth; i < bookmark->places.count; i++) {
        const struct bookmark_place *place = &bookmark->places.at[i];
        debts.endless |= place->landmark.endless != 0;
        debts.has_past |= place->landmark.past != 0 || place->line.acted != 0;
        debts.has_future |= place->landmark.future != 0;
    }
    return debts;
}

/* The way down through a bookmark's calls. */
struct descent {
    struct outlines *outlines;
    const struct bookmark *bookmark;
    struct resumption *resumption;
    bool same_past, same_future;
};

static void add_frame(struct outlines *outlines, struct resumption *resumption,
                      struct resumed_frame frame)
{
    outlines->failed |= !ARRAY_PUSH(&resumption->frames, frame);
}

/* For an endless thread whose place is gone from the block at `first`. It goes to the top of that
 * block's endless loop, or else calls the block again. */
static void begin_round(struct outlines *outlines, uint32_t first, struct resumption *resumption)
{
    const struct landmark *landmarks = outline_block(outlines, first);
    const uint32_t length = landmarks ? block_length(outlines->program, first) : 0;
    resumption->kind = RESUME_AT_LINE;
    for (uint32_t i = 1; i < length; i++) {
        if (landmarks[i].endless) {
            add_frame(outlines, resumption, (struct resumed_frame){first + i - 1, NONE, false});
            return;
        }
    }
    if (resumption->frames.count > 0)
        resumption->frames.at[resumption->frames.count - 1].call = NONE;
    else
        resumption->kind = RESUME_LATER;
}

/* Whether the line has worked out the same as it had, up to the call that it then gives `frame`. */
static bool find_in_line(struct descent *descent, const struct line_mark *saved, bool needs_call,
                         struct resumed_frame *frame, struct line_mark *found)
{
    const struct program *program = descent->outlines->program;
    do {
        if (needs_call &&
            (frame->call = line_next_call(program, frame->statement, frame->call)) == NONE)
            return false;
        *found = line_mark_of(descent->outlines, frame->statement, frame->call);
        if (frame->same_code ? found->ordinal == saved->ordinal : found->head == saved->head)
            return true;
    } while (needs_call);
    return false;
}

/* Adds the frame for a place that has been found. False if the thread cannot stay in its line. */
static bool enter_place(struct descent *descent, uint32_t depth, uint32_t first,
                        const struct landmark *mark)
{
    struct resumption *resumption = descent->resumption;
    const struct bookmark_place *saved = &descent->bookmark->places.at[depth];
    const bool needs_call = depth + 1 < descent->bookmark->places.count;
    struct resumed_frame frame = {first + mark->offset, NONE,
                                  has_same_code(&saved->landmark, mark)};
    struct line_mark line = {0};
    const bool stays = find_in_line(descent, &saved->line, needs_call, &frame, &line);
    add_frame(descent->outlines, resumption, frame);
    resumption->line_edited = mark->line != saved->landmark.line;
    resumption->kind =
        stays && mark->keyword == saved->landmark.keyword ? RESUME_IN_PLACE : RESUME_AT_LINE;
    if (stays && frame.same_code)
        return true;
    descent->same_past &= mark->past == saved->landmark.past;
    descent->same_future &= stays && needs_call ? line.tail == saved->line.tail
                                                : mark->future == saved->landmark.future;
    if (stays) {
        descent->same_past &= line.call == saved->line.call;
    } else if (needs_call || saved->line.acted) {
        /* It runs the line again, which must not do anything twice. */
        descent->same_past &=
            !saved->line.acted && !debts_of(descent->bookmark, depth + 1).has_past;
        descent->same_future = false;
    }
    return stays;
}

/* Goes down through the calls. False if a place is gone, or if it is unsound to go on from them. */
static bool find_places(struct descent *descent)
{
    const struct program *program = descent->outlines->program;
    struct resumption *resumption = descent->resumption;
    const uint32_t count = descent->bookmark->places.count;
    const bool endless = resumption->debts.endless;
    uint32_t first = program->handlers.at[resumption->handler].first;
    for (uint32_t depth = 0; depth < count; depth++) {
        const struct landmark *saved = &descent->bookmark->places.at[depth].landmark;
        const struct place_search search = {saved, depth + 1 < count, endless};
        const struct landmark *mark = find_place(descent->outlines, first, &search);
        resumption->edited |= !mark || mark->block_code != saved->block_code;
        if (!mark) {
            if (endless)
                begin_round(descent->outlines, first, resumption);
            return endless;
        }
        if (!enter_place(descent, depth, first, mark) || descent->outlines->failed)
            break;
        if (search.needs_call)
            first = line_callee(program, resumption->frames.at[depth].call)->first;
    }
    return endless || descent->same_past || descent->same_future;
}

enum resumption_kind resumption_without_place(struct debts debts)
{
    if (!debts.has_past)
        return RESUME_AT_LINE;
    return debts.has_future || debts.endless ? RESUME_STUCK : RESUME_ENDED;
}

void bookmark_follow(struct outlines *outlines, struct handler_owner owner,
                     const struct bookmark *bookmark, struct resumption *resumption)
{
    const struct debts debts = debts_of(bookmark, 0);
    *resumption = (struct resumption){.kind = RESUME_ENDED,
                                      .handler = find_handler(outlines, owner, bookmark),
                                      .debts = debts,
                                      .frames = resumption->frames};
    resumption->frames.count = 0;
    if (resumption->handler == NONE) {
        const bool is_half_done = debts.has_past && debts.has_future && !debts.endless;
        resumption->kind = is_half_done ? RESUME_STUCK : RESUME_LATER;
    } else if (!find_places(&(struct descent){outlines, bookmark, resumption, true, true})) {
        resumption->kind = resumption_without_place(debts);
        resumption->frames.count = 0;
    }
}
