#include "core/world/camera.h"

#include "core/world/scene.h"

enum {
    LEAD_128THS = 21,
};

static koma_vec view_size(const koma_world *world)
{
    return (koma_vec){world->state.view.x * KOMA_UNIT, world->state.view.y * KOMA_UNIT};
}

static koma_vec aimed_lead(const koma_world *world)
{
    if (world->scene->camera != CAMERA_AHEAD || world->state.camera.centred)
        return (koma_vec){0, 0};
    const koma_vec axes = angle_axes(world_actor(world, PLAYER_ID)->dir);
    const koma_vec lead = vec_scale(view_size(world), LEAD_128THS, 128);
    return (koma_vec){axes.x * lead.x, axes.y * lead.y};
}

static koma_fixed place_axis(koma_fixed centre, koma_fixed view, koma_fixed scene, bool *follows)
{
    const koma_fixed wanted = centre - view / 2;
    const koma_fixed corner = scene < view ? (scene - view) / 2 : clamp32(wanted, 0, scene - view);
    *follows = scene > view && corner == wanted;
    return corner;
}

static void place(koma_world *world)
{
    struct camera *camera = &world->state.camera;
    const koma_vec centre = vec_add(world_actor(world, PLAYER_ID)->at, camera->lead);
    const koma_vec view = view_size(world);
    const koma_vec scene = scene_size(world->scene);
    camera->at = (koma_vec){place_axis(centre.x, view.x, scene.x, &camera->follows_x),
                            place_axis(centre.y, view.y, scene.y, &camera->follows_y)};
}

void camera_follow(koma_world *world)
{
    struct camera *camera = &world->state.camera;
    if (world->state.progress.pilot.pointing)
        camera->centred = true;
    else if (world->state.input.pressed & DIRECTION_BUTTONS)
        camera->centred = false;

    const koma_fixed speed = world_actor(world, PLAYER_ID)->speed;
    const koma_vec gap = vec_sub(aimed_lead(world), camera->lead);
    camera->lead.x += clamp32(gap.x, -speed * 4 / 3, speed * 4 / 3);
    camera->lead.y += clamp32(gap.y, -speed, speed);
    place(world);
}

void camera_snap(koma_world *world)
{
    world->state.camera.lead = aimed_lead(world);
    place(world);
}
