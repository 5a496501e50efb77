#include "core/draw/particles.h"

#include "core/base/random.h"
#include "core/draw/light_map.h"
#include "core/draw/viewpoint.h"
#include "core/state/looks.h"

/* Weather is made of patches of this size, each with `count` particles that wrap round within it.
 */
enum {
    PATCH_WIDTH = DEFAULT_VIEW_WIDTH * KOMA_UNIT,
    PATCH_HEIGHT = DEFAULT_VIEW_HEIGHT * KOMA_UNIT,
    TRAVEL_MAX = 4096 * KOMA_UNIT,
};

/* One kind of particle. Its picture has a row for each look, which runs from birth to death. */
struct spray {
    const koma_painter *painter;
    const struct particle_motion *motion;
    const struct cell_image *image;
};

struct particle {
    uint32_t random;
    uint32_t age_ticks, life_ticks;
    koma_vec travel, velocity;
};

static struct spray spray_of(const koma_painter *painter, uint16_t sprite)
{
    return (struct spray){painter, &painter->map->art->sprites.at[sprite].motion,
                          art_cache_still(&painter->art_cache, painter->map, sprite)};
}

static koma_fixed within_reach(int64_t length)
{
    return clamp32(length, -TRAVEL_MAX, TRAVEL_MAX);
}

/* Sets its `travel` and `velocity`. `carry` is added to the velocity that it starts with. */
static void fly(struct particle *particle, const struct particle_motion *motion, koma_vec carry)
{
    const koma_fixed turn = random_between(&particle->random, 0, motion->spread);
    const koma_fixed speed = random_between(&particle->random, motion->speed / 2, motion->speed);
    const koma_vec start = vec_add(
        carry,
        vec_along(angle_direction(angle_wrap(motion->dir + turn - motion->spread / 2)), speed));
    const int64_t age = particle->age_ticks;
    particle->travel = (koma_vec){within_reach(start.x * age),
                                  within_reach(start.y * age + motion->fall * age * age / 2)};
    particle->velocity = (koma_vec){start.x, within_reach(start.y + motion->fall * age)};
}

static char streak_along(koma_vec way)
{
    if (2 * abs32(way.y) <= abs32(way.x))
        return '-';
    if (2 * abs32(way.x) <= abs32(way.y))
        return '|';
    return (way.x > 0) == (way.y > 0) ? '\\' : '/';
}

static void put(const struct spray *spray, struct particle *particle, koma_vec at)
{
    const koma_painter *painter = spray->painter;
    const koma_vec place = viewpoint_cell(painter->canvas.grid, at);
    if (!area_holds(painter->canvas.clip, place.x, place.y) || !light_map_shows(painter, at))
        return;
    const int32_t row = random_between(&particle->random, 0, cell_image_rows(spray->image) - 1);
    const struct cell_image_row *line = &spray->image->rows.at[row];
    const int32_t stage = (int32_t)(particle->age_ticks * line->cells.count / particle->life_ticks);
    const koma_cell *look = cell_image_cell(spray->image, line->indent + stage, row);
    koma_cell cell = look->width == 0 ? look[-1] : *look;
    if (spray->motion->streak && cell.text[0] == '-')
        cell.text[0] = streak_along(particle->velocity);
    if (!cell_is_transparent(&cell))
        canvas_put(&painter->canvas, place.x, place.y, &cell);
}

static koma_vec start_of(const struct spray *spray, koma_vec source)
{
    const koma_vec from = spray->motion->from;
    return vec_add(source, (koma_vec){from.x * CELL_WIDTH, from.y * CELL_HEIGHT});
}

/* The `index`th of a steady stream. Births are evenly spaced, and each dead one is born anew. */
static struct particle of_stream(const struct particle_motion *motion, uint64_t key, uint32_t index,
                                 uint32_t clock)
{
    const uint32_t time = clock + index * motion->life_ticks / motion->count;
    const uint32_t births = time / motion->life_ticks;
    return (struct particle){.random = random_stream(key, births * PARTICLES_MAX_COUNT + index),
                             .age_ticks = time % motion->life_ticks,
                             .life_ticks = motion->life_ticks};
}

/* No particle gets farther than this from where it starts, along either axis. */
static koma_fixed range_of(const struct particle_motion *motion, koma_vec carry)
{
    const int64_t life = motion->life_ticks;
    return within_reach((motion->speed + (int64_t)vec_extent(carry) + 1) * life +
                        abs32(motion->fall) * life * life / 2);
}

/* A steady stream follows from these and the view, so a digest need not fly each particle. */
static bool stream_digests(const struct spray *spray, uint64_t key, uint32_t clock, koma_vec start,
                           koma_vec carry)
{
    const struct canvas *canvas = &spray->painter->canvas;
    if (!canvas_digests(canvas, PAINT_STREAM, (koma_area){start.x, start.y, carry.x, carry.y}))
        return false;
    digest_add_address(canvas->digest, spray->motion);
    digest_add(canvas->digest, key);
    digest_add(canvas->digest, clock);
    return true;
}

static void draw_emitter(const koma_painter *painter, const struct emitter *emitter, uint32_t clock)
{
    const struct spray spray = spray_of(painter, emitter->sprite);
    const koma_vec start = start_of(&spray, emitter->at);
    const koma_fixed range = range_of(spray.motion, emitter->velocity) + CELL_HEIGHT;
    if (!box_overlaps(box_around(start, (koma_vec){range, range}),
                      viewpoint_box(painter->canvas.grid)))
        return;
    /* What a moving source gives off streams out behind it. */
    const koma_vec carry = vec_negate(emitter->velocity);
    if (stream_digests(&spray, emitter->key, clock, start, carry))
        return;
    for (uint32_t i = 0; i < spray.motion->count; i++) {
        struct particle particle = of_stream(spray.motion, emitter->key, i, clock);
        fly(&particle, spray.motion, carry);
        put(&spray, &particle, vec_add(start, particle.travel));
    }
}

static koma_fixed wrapped(int32_t length, int32_t side)
{
    return length - divide_floor(length, side) * side;
}

static void draw_weather_patch(const struct spray *spray, koma_vec patch, uint32_t clock)
{
    const uint64_t key = (uint64_t)(uint32_t)patch.x << 32 | (uint32_t)patch.y;
    const uint32_t percent = spray->painter->detail.weather_percent;
    if (stream_digests(spray, ~key, clock, patch, (koma_vec){0, 0}))
        return;
    for (uint32_t i = 0; i < spray->motion->count; i++) {
        if ((i + 1) * percent / 100 == i * percent / 100)
            continue;
        struct particle particle = of_stream(spray->motion, ~key, i, clock);
        const koma_fixed x = random_between(&particle.random, 0, PATCH_WIDTH);
        const koma_fixed y = random_between(&particle.random, 0, PATCH_HEIGHT);
        fly(&particle, spray->motion, (koma_vec){0, 0});
        put(spray, &particle,
            (koma_vec){patch.x * PATCH_WIDTH + wrapped(x + particle.travel.x, PATCH_WIDTH),
                       patch.y * PATCH_HEIGHT + wrapped(y + particle.travel.y, PATCH_HEIGHT)});
    }
}

static void draw_weather(const koma_painter *painter, uint16_t sprite, uint32_t clock)
{
    const struct spray spray = spray_of(painter, sprite);
    const struct box view = viewpoint_box(painter->canvas.grid);
    for (int32_t y = divide_floor(view.min.y, PATCH_HEIGHT); y * PATCH_HEIGHT < view.max.y; y++)
        for (int32_t x = divide_floor(view.min.x, PATCH_WIDTH); x * PATCH_WIDTH < view.max.x; x++)
            draw_weather_patch(&spray, (koma_vec){x, y}, clock);
}

static void draw_burst(const koma_painter *painter, const struct burst *burst, uint32_t step_ticks)
{
    const struct spray spray = spray_of(painter, burst->sprite);
    const uint32_t life_ticks = spray.motion->life_ticks;
    /* All bursts move on together, so that the ticks between send nothing. */
    const uint32_t now = painter->sim->state.tick - painter->sim->state.tick % step_ticks;
    const uint64_t key = (uint64_t)(uint32_t)burst->at.x << 32 | (uint32_t)burst->at.y;
    for (uint32_t i = 0; i < (burst->trail ? 1 : spray.motion->count); i++) {
        struct particle particle = {.random = random_stream(key + burst->tick, i),
                                    .age_ticks = now > burst->tick ? now - burst->tick : 0,
                                    .life_ticks = life_ticks};
        if (burst->trail) {
            particle.velocity = angle_axes(burst->heading * (TURN / 8));
        } else {
            particle.life_ticks -= random_next(&particle.random) % (life_ticks / 3 + 1);
            fly(&particle, spray.motion, (koma_vec){0, 0});
        }
        if (particle.age_ticks < particle.life_ticks)
            put(&spray, &particle, vec_add(start_of(&spray, burst->at), particle.travel));
    }
}

static void draw_bursts(const koma_painter *painter, bool trails, uint32_t step_ticks)
{
    const struct looks_state *looks = &painter->sim->state.looks;
    for (uint32_t i = 0; i < looks->bursts.count; i++)
        if (looks->bursts.at[i].trail == trails)
            draw_burst(painter, &looks->bursts.at[i], step_ticks);
}

void particles_draw_trails(const koma_painter *painter)
{
    draw_bursts(painter, true, painter->detail.sweep_ticks);
}

void particles_draw(const koma_painter *painter)
{
    const uint32_t step_ticks = painter->detail.particle_ticks;
    if (step_ticks > 0)
        draw_bursts(painter, false, step_ticks);
    else if (!looks_are_frozen(painter->sim))
        return;
    for (uint32_t i = 0; i < painter->emitters.count; i++)
        draw_emitter(painter, &painter->emitters.at[i], painter->stepped_clock);
    const uint16_t weather = looks_weather(painter->sim);
    if (weather != NO_SPRITE)
        draw_weather(painter, weather, painter->stepped_clock);
}
