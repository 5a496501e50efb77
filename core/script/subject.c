#include "core/script/subject.h"

#include "core/script/value.h"
#include "core/world/scene.h"

static bool has_tag(uint64_t tags, uint32_t tag)
{
    return tag != NONE && (tags >> tag & 1);
}

bool subject_is(const koma_map *map, struct subject subject, struct who who)
{
    if (subject.kind != SUBJECT_ACTOR)
        return subject.kind == SUBJECT_TILE && has_tag(map->tiles[subject.symbol].tags, who.tag);
    const struct traits *traits = &map->traits.at[subject.traits];
    return subject.index == who.actor || (who.kind != NONE && traits->kind == who.kind) ||
           has_tag(traits->tags, who.tag);
}

static koma_vec tile_position(const koma_map *map, struct subject tile)
{
    return tile_centre(scene_tile_at(&map->scenes.at[tile.scene], tile.index));
}

bool subject_place(const koma_world *world, struct subject subject, koma_vec *at)
{
    const uint32_t scene = world->state.progress.scene;
    if (subject.kind == SUBJECT_TILE) {
        *at = tile_position(world->map, subject);
        return subject.scene == scene;
    }
    const uint32_t id = subject_actor(world, subject);
    if (id == NONE)
        return false;
    *at = world_actor(world, id)->at;
    return world_actor(world, id)->scene == scene;
}

static int64_t field_of(const struct actor *actor, enum field field)
{
    switch (field) {
    case FIELD_X:
        return actor->at.x;
    case FIELD_Y:
        return actor->at.y;
    case FIELD_VX:
        return actor->velocity.x;
    case FIELD_VY:
        return actor->velocity.y;
    case FIELD_DIR:
        return actor->dir;
    case FIELD_SPEED:
        return actor->speed;
    case FIELD_COLUMN:
        return value_of(tile_of(actor->at).x);
    case FIELD_ROW:
        return value_of(tile_of(actor->at).y);
    case FIELD_HIDDEN:
        return value_of((actor->flags & ACTOR_HIDDEN) != 0);
    default:
        return value_of(!(actor->flags & ACTOR_DOOMED));
    }
}

int64_t subject_field(const koma_world *world, struct subject subject, enum field field)
{
    if (subject.kind == SUBJECT_TILE)
        return field_of(&(struct actor){.at = tile_position(world->map, subject)}, field);
    const uint32_t id = subject_actor(world, subject);
    return id == NONE ? 0 : field_of(world_actor(world, id), field);
}
