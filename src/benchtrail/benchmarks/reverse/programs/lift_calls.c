#include <stdio.h>

struct lift {
    unsigned calls;
    int floor;
    int heading;
    int doors;
    int idle;
    int energy;
};

static int wanted_ahead(const struct lift *lift)
{
    if (lift->heading == 1)
        return lift->calls >> lift->floor != 0;
    return (lift->calls & ((1u << lift->floor) - 1)) != 0;
}

static void travel(struct lift *lift)
{
    if (!wanted_ahead(lift)) {
        lift->heading = -lift->heading;
        return;
    }
    lift->floor += lift->heading;
    lift->energy += lift->heading == 1 ? ED_UP_COST : ED_DOWN_COST;
}

static void tick(struct lift *lift, int now)
{
    unsigned here = 1u << lift->floor;

    if (lift->calls & here) {
        printf("t%d %s %d\n", now, lift->doors ? "hold" : "open", lift->floor);
        lift->calls ^= here;
        lift->doors = lift->floor == 0 ? ED_LOBBY_DWELL : ED_DWELL;
        lift->idle = 0;
    } else if (lift->doors != 0) {
        lift->doors--;
    } else if (lift->calls != 0) {
        travel(lift);
    } else if (++lift->idle == ED_PATIENCE && lift->floor != ED_HOME) {
        printf("t%d park\n", now);
        lift->calls = 1u << ED_HOME;
    }
}

int main(void)
{
    struct lift lift = {.floor = ED_HOME, .heading = 1};
    int now = 0;
    int refused = 0;
    int time;
    int floor;

    while (scanf("%3d@%3d", &floor, &time) == 2) {
        if (time < now) {
            printf("t%d is past\n", time);
            return 2;
        }
        while (now < time)
            tick(&lift, now++);
        if (floor < 0 || floor > ED_TOP || floor == ED_LOCKED)
            refused++;
        else
            lift.calls |= 1u << floor;
    }
    while (lift.calls != 0)
        tick(&lift, now++);
    printf("energy %d, refused %d\n", lift.energy, refused);
    return lift.heading == 1;
}
