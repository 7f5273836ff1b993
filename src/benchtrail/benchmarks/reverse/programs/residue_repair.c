#include <stdio.h>

#define PRIME ED_PRIME
#define LONGEST ED_LONGEST

static const int salts[] = {ED_SALTS};

static int evaluate(const int *block, int length, int point)
{
    int sum = 0;

    for (int i = 0; i < length; i++)
        sum = (sum * point + block[i]) % PRIME;
    return sum;
}

static int syndrome(const int *block, int length, const int *checks, int which)
{
    int point = 1;

    for (int i = 0; i < which; i++)
        point = point * ED_ROOT % PRIME;
    return (evaluate(block, length, point) + salts[which] + PRIME - checks[which]) % PRIME;
}

static int read_numbers(int *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        if (scanf("%5d", &numbers[i]) != 1 || numbers[i] < 0 || numbers[i] >= PRIME)
            return 0;
    }
    return 1;
}

static int repair(int *block, int length, const int *checks)
{
    int error = syndrome(block, length, checks, 0);
    int first = syndrome(block, length, checks, 1);
    int second = syndrome(block, length, checks, 2);
    int locator = 1;

    if ((error | first | second) == 0) {
        printf("intact %d\n", length);
        return 0;
    }
    for (int i = length - 1; i >= 0; i--) {
        if (error * locator % PRIME == first && first * locator % PRIME == second) {
            block[i] = (block[i] + PRIME - error) % PRIME;
            printf("[%d] = %d\n", i, block[i]);
            return 0;
        }
        locator = locator * ED_ROOT % PRIME;
    }
    printf("lost %d %d %d\n", error, first, second);
    return 1;
}

int main(void)
{
    int block[LONGEST];
    int checks[3];
    int length;
    int losses = 0;

    while (scanf("%5d:", &length) == 1) {
        if (length < 1 || length > LONGEST)
            return 8;
        if (!read_numbers(block, length) || !read_numbers(checks, 3))
            return 9;
        losses += repair(block, length, checks);
    }
    return losses % 4;
}
