#include <math.h>
#include <stdio.h>

#define STEPS (1 << ED_PRECISION)

struct narrow {
    int exponent;
    int mantissa;
};

static int saturations;

static int round_off(double value)
{
    double whole = floor(value);
    double rest = value - whole;
    int result = (int)whole;
    if (rest > 0.5 || (rest == 0.5 && result % ED_TIE != 0))
        result++;
    return result;
}

static struct narrow pack(double value)
{
    struct narrow number = {0, 0};
    double scaled = fabs(value) * ED_SCALE;
    while (scaled >= STEPS) {
        scaled /= ED_RADIX;
        number.exponent++;
    }
    number.mantissa = round_off(scaled);
    if (number.exponent > ED_TOP_EXPONENT) {
        number.exponent = ED_TOP_EXPONENT;
        number.mantissa = STEPS - 1;
        saturations++;
    }
    if (signbit(value))
        number.mantissa = -number.mantissa;
    return number;
}

static double unpack(struct narrow number)
{
    double value = number.mantissa;
    for (int i = 0; i < number.exponent; i++)
        value *= ED_RADIX;
    return value / ED_SCALE;
}

int main(void)
{
    double total = 0.0;
    double error = 0.0;
    int numerator, denominator;
    while (scanf("%8d/%4d", &numerator, &denominator) == 2) {
        if (denominator == 0)
            return 8;
        struct narrow term = pack((double)numerator / denominator);
        double wanted = total + unpack(term) + error * ED_FEEDBACK;
        struct narrow sum = pack(wanted);
        total = unpack(sum);
        error = wanted - total;
        printf("%de%d -> %de%d\n", term.mantissa, term.exponent, sum.mantissa, sum.exponent);
    }
    printf("%.6f %.6f\n", total, error);
    return saturations % 7;
}
