#include <stdio.h>

enum mode { IDLE, HEATING, RESTING };

static enum mode advance(enum mode mode, int level, int ticks)
{
    switch (mode) {
    case IDLE:
        return level < ED_LOW ? HEATING : IDLE;
    case HEATING:
        if (ticks >= ED_LONGEST_BURN)
            return RESTING;
        return level > ED_HIGH ? IDLE : HEATING;
    default:
        return ticks == ED_REST ? IDLE : RESTING;
    }
}

int main(void)
{
    enum mode mode = IDLE;
    int level = ED_AMBIENT;
    int ticks = 0;
    int reading;

    while (scanf("%6d", &reading) == 1) {
        if (reading - level > ED_SPIKE) {
            printf("tripped at %d\n", level);
            return 7;
        }
        level = (level + reading * 3) / 4;
        enum mode next = advance(mode, level, ++ticks);
        if (next != mode) {
            printf("%c after %d at %d\n", "IHR"[next], ticks, level);
            ticks = 0;
        }
        mode = next;
    }
    printf("%d\n", level);
    return mode;
}
