#include <stdio.h>

static const int rates[] = {ED_RATES};

static long charge(int prime, int exponent)
{
    return (long)rates[prime % 5] * exponent * (exponent + 1) + prime / ED_DISCOUNT;
}

static long price(int number)
{
    long total = 0;
    for (int divisor = 2; divisor * divisor <= number; divisor++) {
        int exponent = 0;
        while (number % divisor == 0) {
            number /= divisor;
            exponent++;
        }
        if (exponent != 0)
            total = total * 2 + charge(divisor, exponent);
    }
    return number == 1 ? total : total - charge(number, 1);
}

int main(void)
{
    int low, high;
    if (scanf("%7d..%7d", &low, &high) != 2 || low < 1)
        return 2;
    if (high - low > ED_SPAN)
        return 3;
    int debts = 0;
    for (int number = low; number <= high; number++) {
        long value = price(number);
        printf("%d %ld\n", number, value);
        debts += value < 0;
    }
    printf("%d below\n", debts);
    return 0;
}
