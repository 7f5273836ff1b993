#include <stdio.h>
#include <stdlib.h>

struct coder {
    int estimate;
    int slope;
    int rung;
};

static const int ladder[] = {ED_LADDER};
static const int moves[] = {-2, -1, 1, ED_LEAP};

static int clamp(int value, int low, int high)
{
    value = value < low ? low : value;
    return value > high ? high : value;
}

static int quantize(const struct coder *coder, int sample)
{
    int error = sample - coder->estimate - coder->slope;
    int size = clamp(abs(error) / ladder[coder->rung], 0, 3);

    return error < 0 ? size | 4 : size;
}

static void follow(struct coder *coder, int code)
{
    int step = ladder[coder->rung];
    int change = (code & 3) * step + step / 2;

    if (code & 4)
        change = -change;
    coder->estimate = clamp(coder->estimate + coder->slope + change, -ED_PEAK, ED_PEAK);
    coder->slope = (coder->slope + change) * ED_LEAK / 64;
    coder->rung = clamp(coder->rung + moves[code & 3], 0, 8);
}

int main(void)
{
    struct coder coder = {0, 0, ED_FIRST_RUNG};
    long noise = 0;
    int count = 0;
    int sample;

    while (scanf("%6d", &sample) == 1) {
        int code = quantize(&coder, sample);
        follow(&coder, code);
        noise += abs(sample - coder.estimate);
        putchar('0' + code);
        if (++count % ED_BLOCK == 0) {
            printf(" %d %d\n", coder.estimate, coder.rung);
            coder.slope = 0;
        }
    }
    if (count == 0)
        return 2;
    printf("\nnoise %ld\n", noise);
    return noise / count > ED_TOLERANCE;
}
