#include <math.h>
#include <stdio.h>

static double drain(double level, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        level -= ED_HOLE * sqrt(level) + ED_SEEP;
        if (signbit(level)) {
            printf("dry after %d\n", i);
            return 0.0;
        }
    }
    return level;
}

int main(void)
{
    const double brim = ED_BRIM;
    double level = 0.0;
    double spilled = 0.0;
    int litres, ticks;
    while (scanf("%5d,%2d", &litres, &ticks) == 2) {
        if (litres < 0)
            return 4;
        level += litres / 4.0;
        if (level >= brim) {
            spilled += level - brim * ED_SLOSH;
            level = brim * ED_SLOSH;
        }
        level = drain(level, ticks);
        printf("%.5f %.3f\n", level, spilled);
    }
    return spilled > level;
}
