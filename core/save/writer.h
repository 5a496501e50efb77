/* What the files of this folder share in order to write facts. */
#ifndef KOMA_SAVE_WRITER_H
#define KOMA_SAVE_WRITER_H

#include "core/save/facts.h"
#include "core/save/members.h"
#include "core/save/outline.h"
#include "core/save/values.h"
#include "core/state/frames.h"
#include "core/state/sim.h"

struct fact_writer {
    const struct sim *sim;
    const koma_map *map;
    struct buffer *out;
    const uint32_t *twins; /* by id: how many unnamed actors before it are placed alike */
    struct outlines *outlines;
    struct shared_writer *shared;
    bool for_another_game; /* in which this one's spawned actors are `none` */
    uint32_t player;       /* whom the facts about a player are about */
};

/* For `twins`. The caller frees it. NULL when memory runs out. */
uint32_t *twins_create(const koma_map *map);

static inline void put_word(const struct fact_writer *writer, const char *before, map_string word)
{
    buffer_text(writer->out, before);
    buffer_text(writer->out, map_text(writer->map, word));
}

static inline void put_fixed(const struct fact_writer *writer, const char *before, int64_t value)
{
    buffer_text(writer->out, before);
    buffer_fixed(writer->out, value);
}

static inline void put_integer(const struct fact_writer *writer, const char *before, int64_t value)
{
    buffer_text(writer->out, before);
    buffer_integer(writer->out, value);
}

static inline void put_position(const struct fact_writer *writer, koma_vec at)
{
    put_fixed(writer, " at=", at.x);
    put_fixed(writer, ",", at.y);
}

/* Returns where its line starts. */
static inline uint32_t begin_fact(const struct fact_writer *writer, enum fact_kind kind)
{
    const uint32_t start = writer->out->bytes.count;
    if (writer->player != FIRST_PLAYER)
        buffer_format(writer->out, "@%u ", writer->player + 1);
    buffer_text(writer->out, FACT_NAMES[kind]);
    return start;
}

static inline void end_fact(const struct fact_writer *writer)
{
    buffer_text(writer->out, "\n");
}

/* Ends the fact that starts at `start`, or takes it back if it has said nothing since `bare`. */
static inline void end_fact_unless_bare(const struct fact_writer *writer, uint32_t start,
                                        uint32_t bare)
{
    if (writer->out->bytes.count == bare)
        writer->out->bytes.count = start;
    else
        end_fact(writer);
}

/* A fact that has nothing but members, unless all of them are as usual. */
void members_fact_write(const struct fact_writer *writer, enum fact_kind kind,
                        struct members members, const void *object, const void *usual);

/* ---- names.c. Each writes `before` first. ---- */

/* An actor that the map places, within its scene. */
void put_placed(const struct fact_writer *writer, const char *before, uint32_t id);
void put_subject(const struct fact_writer *writer, const char *before, struct subject subject);

/* Whether it names an actor, or may again. One to a player who has quit holds once more when the
 * seat is taken. */
bool ref_lasts(const struct sim *sim, struct actor_ref ref);

/* Writes nothing for a zeroed one, and no name for one that does not last. */
void put_ref(const struct fact_writer *writer, const char *before, struct actor_ref ref);

/* ---- values_write.c. Announce every value that may be written, then write the facts that have
 * them, and last the `shared` facts. ---- */

void values_announce(const struct fact_writer *writer, struct items values);

/* Comes first, since the facts that are carried along have their numbers already. */
void carried_values_announce(const struct fact_writer *writer);

/* Whether it is just what the map's `initial` makes, with no list that anything else leads to. */
bool value_is_initial(const struct fact_writer *writer, struct value value, struct value initial);
void put_value(const struct fact_writer *writer, const char *before, struct value value);

/* Puts `before` ahead of each fact, which it leaves for the next or for the caller to end. */
void shared_write(const struct fact_writer *writer, const char *before);

/* The end of a thread's fact. */
void put_frames(const struct fact_writer *writer, const struct thread_frame *frames,
                uint32_t count);

/* ---- For the facts of visits ---- */

void put_differences(const struct fact_writer *writer, const struct actor *actor,
                     const struct actor *fresh);

/* Whether it is the first, and has its one nameless player. The facts of the scene then serve. */
bool seat_is_plain(const struct sim *sim, uint32_t id);

/* False if nobody can come back to what the seat's last player left. That is not written, or a
 * loaded world, which lacks it, would later save differently. */
bool seat_has_character(const struct sim *sim, uint32_t id);

void put_arrival_tags(const struct fact_writer *writer, uint64_t tags);

/* `first` is the index of its first in `visit_touches`. */
void visit_touches_write(const struct fact_writer *writer, const struct visit *visit,
                         uint32_t first);

/* ---- Each of these writes all the facts of its kind. ---- */

void scene_write(const struct fact_writer *writer);
void progress_write(const struct fact_writer *writer);
void vars_write(const struct fact_writer *writer);
void tiles_write(const struct fact_writer *writer);
void seen_tiles_write(const struct fact_writer *writer);
void placed_actors_write(const struct fact_writer *writer);
void spawned_actors_write(const struct fact_writer *writer);
void remains_write(const struct fact_writer *writer);
void seat_write(const struct fact_writer *writer);
void player_write(const struct fact_writer *writer);
void entry_write(const struct fact_writer *writer);
void control_write(const struct fact_writer *writer);
void input_and_view_write(const struct fact_writer *writer);
void walks_write(const struct fact_writer *writer);
void attention_write(const struct fact_writer *writer);
void touches_write(const struct fact_writer *writer);
void cues_write(const struct fact_writer *writer);
void looks_write(const struct fact_writer *writer);
void visits_write(const struct fact_writer *writer);
void threads_write(const struct fact_writer *writer);
void window_write(const struct fact_writer *writer);
void ending_write(const struct fact_writer *writer);

#endif
