#include <stdio.h>
#include <stdlib.h>

static const int combination[] = {ED_COMBINATION};

static int turn(int position, int clicks)
{
    return (position + clicks % ED_MARKS + ED_MARKS) % ED_MARKS;
}

static int accepts(int stage, char side, int position, int clicks)
{
    if (side != "RL"[stage & 1])
        return 0;
    if (clicks / ED_MARKS != 3 - stage)
        return 0;
    return abs(position - combination[stage]) <= ED_SLACK;
}

int main(void)
{
    int position = 0;
    int stage = 0;
    int clicks;
    char side;

    while (scanf(" %c%5d", &side, &clicks) == 2) {
        position = turn(position, side == 'L' ? -clicks : clicks);
        stage = accepts(stage, side, position, clicks) ? stage + 1 : 0;
        printf("%02d %.*s\n", position, stage, "****");
        if (stage == 4) {
            puts(ED_GREETING);
            return 0;
        }
    }
    return stage + 1;
}
