#include <stdio.h>
#include <string.h>

static const int pattern[] = {ED_PATTERN};

static void print_rail(const char *line, int length, int rail, int phase)
{
    for (int step = 0; step < length; step++) {
        int i = rail % 2 == 0 ? step : length - 1 - step;
        if (pattern[(i + phase) % 7] == rail)
            putchar(line[i] == ' ' ? ED_BLANK : line[i]);
    }
}

int main(void)
{
    char line[256];
    int phase = ED_PHASE;

    while (fgets(line, sizeof line, stdin) != NULL) {
        int length = strcspn(line, "\n");
        if (length > ED_WIDTH) {
            printf("%d over\n", length - ED_WIDTH);
            return 9;
        }
        for (int rail = 0; rail < 4; rail++) {
            print_rail(line, length, rail, phase);
            putchar(rail == 3 ? '\n' : '/');
        }
        phase = (phase + length) % 7;
    }
    return phase;
}
