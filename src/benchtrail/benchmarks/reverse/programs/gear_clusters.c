#include <stdio.h>

#define GEARS ED_GEARS
#define TEETH ED_TEETH

static int parent[GEARS];
static int offset[GEARS];
static int mass[GEARS];
static int history[GEARS];
static int links;

static int root_of(int gear, int *angle)
{
    while (parent[gear] != gear) {
        *angle += offset[gear];
        gear = parent[gear];
    }
    return gear;
}

static int wrap(int angle)
{
    angle %= TEETH;
    return angle < 0 ? angle + TEETH : angle;
}

static void attach(int child, int root, int angle)
{
    parent[child] = root;
    offset[child] = angle;
    mass[root] += mass[child];
    history[links++] = child;
    printf("%c under %c at %d\n", 'A' + child, 'A' + root, wrap(angle));
}

static int link_gears(int first, int second, int angle)
{
    int first_angle = 0;
    int second_angle = angle * ED_RATIO;
    first = root_of(first, &first_angle);
    second = root_of(second, &second_angle);
    int gap = wrap(second_angle - first_angle);
    if (first == second) {
        printf("off by %d\n", gap);
        return gap > ED_PLAY;
    }
    if (mass[first] < mass[second])
        attach(first, second, gap);
    else
        attach(second, first, -gap);
    return 0;
}

static void roll_back(void)
{
    for (int keep = links / 2; links > keep;) {
        int child = history[--links];
        mass[parent[child]] -= mass[child];
        parent[child] = child;
    }
}

int main(void)
{
    unsigned char first, second;
    int angle;
    int jams = 0;
    for (int gear = 0; gear < GEARS; gear++) {
        parent[gear] = gear;
        mass[gear] = gear % 3 + ED_MASS;
    }
    while (scanf(" %c%c%4d", &first, &second, &angle) == 3) {
        first -= 'A';
        second -= 'A';
        if (first >= GEARS || second >= GEARS)
            return 9;
        if (link_gears(first, second, angle)) {
            jams++;
            roll_back();
        }
    }
    for (int gear = 0; gear < GEARS; gear++)
        if (parent[gear] == gear)
            printf("%c weighs %d\n", 'A' + gear, mass[gear]);
    return jams % 8;
}
