#include <math.h>
#include <stdio.h>

#define MAX_TRACKS ED_MAX_TRACKS
#define MAX_BLIPS ED_MAX_BLIPS

struct vector {
    double x;
    double y;
};

struct track {
    int label;
    int hits;
    int misses;
    struct vector position;
    struct vector velocity;
    double gate;
};

static struct track tracks[MAX_TRACKS];
static int track_count;
static struct vector blips[MAX_BLIPS];
static int blip_count;
static int next_label = ED_FIRST_LABEL;

static struct vector shifted(struct vector base, struct vector by, double factor)
{
    return (struct vector){base.x + by.x * factor, base.y + by.y * factor};
}

static double magnitude(struct vector v)
{
    return sqrt(v.x * v.x + v.y * v.y * ED_ASPECT);
}

static void predict(struct track *track)
{
    track->position = shifted(track->position, track->velocity, 1.0);
    double beyond = fabs(track->position.x) - ED_FENCE;
    if (beyond >= 0.0) {
        track->position.x -= copysign(2 * beyond, track->position.x);
        track->velocity.x *= -ED_REBOUND;
        printf("%d turns\n", track->label);
    }
}

static int nearest_blip(const struct track *track)
{
    int nearest = blip_count;
    double reach = track->gate;
    for (int i = 0; i < blip_count; i++) {
        double gap = magnitude(shifted(blips[i], track->position, -1.0));
        if (gap < reach) {
            reach = gap;
            nearest = i;
        }
    }
    return nearest;
}

static void correct(struct track *track, struct vector blip)
{
    struct vector residual = shifted(blip, track->position, -1.0);
    double trust = ED_TRUST + 0.5 / ++track->hits;
    track->position = shifted(track->position, residual, trust);
    track->velocity = shifted(track->velocity, residual, trust * trust / (2.0 - trust));
    track->gate = (track->gate * 3 + magnitude(residual) + ED_MARGIN) / 4;
    track->misses = 0;
}

static int coast(struct track *track)
{
    track->gate *= ED_WIDENING;
    track->misses++;
    return track->misses <= track->hits / 2 && track->misses < ED_PATIENCE;
}

static void follow(void)
{
    int kept = 0;
    for (int i = 0; i < track_count; i++) {
        struct track track = tracks[i];
        predict(&track);
        int blip = nearest_blip(&track);
        if (blip < blip_count) {
            correct(&track, blips[blip]);
            blips[blip] = blips[--blip_count];
        } else if (!coast(&track)) {
            printf("%d %s %.3f,%.3f\n", track.label, ED_FADED, track.position.x, track.position.y);
            continue;
        }
        tracks[kept++] = track;
    }
    track_count = kept;
}

static void start_tracks(void)
{
    while (blip_count > 0 && track_count < MAX_TRACKS) {
        struct track track = {.label = next_label++, .gate = ED_GATE};
        track.position = blips[--blip_count];
        tracks[track_count++] = track;
    }
    printf("%d followed, %d ignored\n", track_count, blip_count);
    blip_count = 0;
}

static void report(void)
{
    for (int i = 0; i < track_count; i++) {
        const struct track *track = &tracks[i];
        printf("%d: %.3f,%.3f", track->label, track->position.x, track->position.y);
        printf(" speed %.3f gate %.3f\n", magnitude(track->velocity), track->gate);
    }
}

int main(void)
{
    int c;
    while ((c = getchar()) != EOF) {
        int x, y;
        if (c == '\n') {
            follow();
            start_tracks();
        } else if (c != '@' || scanf("%5d,%5d", &x, &y) != 2) {
            return 2;
        } else if (blip_count == MAX_BLIPS) {
            return 3;
        } else {
            blips[blip_count++] = (struct vector){x / 2.0, y / 2.0};
        }
    }
    report();
    return 0;
}
