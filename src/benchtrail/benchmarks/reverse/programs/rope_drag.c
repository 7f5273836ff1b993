#include <math.h>
#include <stdio.h>

struct point {
    double x;
    double y;
};

static double distance(struct point a, struct point b)
{
    double dx = a.x - b.x;
    double dy = a.y - b.y;
    return sqrt(dx * dx + dy * dy);
}

static struct point pull(struct point weight, struct point hand, double share)
{
    weight.x += (hand.x - weight.x) * share;
    weight.y += (hand.y - weight.y) * share - ED_SAG;
    return weight;
}

int main(void)
{
    struct point weight = {ED_START};
    double rope = ED_ROPE;
    int x, y;
    while (scanf(" (%5d,%5d)", &x, &y) == 2) {
        struct point hand = {x, y};
        double gap = distance(weight, hand);
        if (gap > rope * 8) {
            puts(ED_SNAP);
            return 5;
        }
        if (gap >= rope) {
            weight = pull(weight, hand, 1.0 - rope / gap);
            rope += (gap - rope) * ED_STRETCH;
        }
        printf("%.4f %.4f %.4f\n", weight.x, weight.y, rope);
    }
    return 0;
}
