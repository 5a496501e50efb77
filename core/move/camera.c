#include "core/move/camera.h"

#include "core/map/tiles.h"

enum {
    /* How far `camera=ahead` looks, in 128ths of the view. */
    LEAD_128THS = 21,
};

static koma_vec view_size(const struct player *player)
{
    return (koma_vec){player->view.x * KOMA_UNIT, player->view.y * KOMA_UNIT};
}

static koma_vec aimed_lead(const struct sim *sim, const struct player *player)
{
    if (sim->scene->camera != CAMERA_AHEAD || player->camera.centred)
        return (koma_vec){0, 0};
    const koma_vec axes = angle_axes(sim_actor(sim, player->id)->dir);
    const koma_vec lead = vec_scale(view_size(player), LEAD_128THS, 128);
    return (koma_vec){axes.x * lead.x, axes.y * lead.y};
}

/* The view's edge on one axis. `*follows` is false if the scene holds it away from `centre`. */
static koma_fixed place_axis(koma_fixed centre, koma_fixed view, koma_fixed scene, bool *follows)
{
    const koma_fixed wanted = centre - view / 2;
    const koma_fixed corner = scene < view ? (scene - view) / 2 : clamp32(wanted, 0, scene - view);
    *follows = scene > view && corner == wanted;
    return corner;
}

void camera_place(const struct sim *sim, struct player *player)
{
    struct camera *camera = &player->camera;
    const koma_vec centre = vec_add(sim_actor(sim, player->id)->at, camera->lead);
    const koma_vec view = view_size(player);
    const koma_vec scene = scene_size(sim->scene);
    camera->at = (koma_vec){place_axis(centre.x, view.x, scene.x, &camera->follows_x),
                            place_axis(centre.y, view.y, scene.y, &camera->follows_y)};
}

void camera_follow(const struct sim *sim, struct player *player)
{
    struct camera *camera = &player->camera;
    if (player->control.pointing)
        camera->centred = true;
    else if (player->input.pressed & DIRECTION_BUTTONS)
        camera->centred = false;

    const koma_fixed speed = sim_actor(sim, player->id)->speed;
    const koma_vec gap = vec_sub(aimed_lead(sim, player), camera->lead);
    camera->lead.x += clamp32(gap.x, -speed * 4 / 3, speed * 4 / 3);
    camera->lead.y += clamp32(gap.y, -speed, speed);
    camera_place(sim, player);
}

void camera_snap(const struct sim *sim, struct player *player)
{
    player->camera.lead = aimed_lead(sim, player);
    camera_place(sim, player);
}
