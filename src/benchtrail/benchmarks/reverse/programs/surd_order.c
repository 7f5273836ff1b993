#include <stdio.h>

#define PRIME ED_PRIME

struct element {
    long plain;
    long surd;
};

static long residue(long value)
{
    return (value % PRIME + PRIME) % PRIME;
}

static struct element multiply(struct element a, struct element b)
{
    long square = a.surd * b.surd;
    struct element product;
    product.plain = residue(a.plain * b.plain + square * ED_CONSTANT);
    product.surd = residue(a.plain * b.surd + a.surd * b.plain + square * ED_LINEAR);
    return product;
}

static struct element power(struct element base, long exponent)
{
    struct element result = {1, 0};
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 != 0)
            result = multiply(result, base);
        base = multiply(base, base);
    }
    return result;
}

static long norm(struct element a)
{
    struct element conjugate = {a.plain + a.surd * ED_LINEAR, -a.surd};
    return multiply(a, conjugate).plain;
}

static long order(struct element a)
{
    long result = PRIME * PRIME - 1;
    long rest = result;
    for (long factor = 2; factor <= rest; factor++) {
        while (rest % factor == 0) {
            rest /= factor;
            struct element trial = power(a, result / factor);
            if (trial.plain == 1 && trial.surd == 0)
                result /= factor;
        }
    }
    return result;
}

int main(void)
{
    struct element running = {ED_START};
    struct element term;
    long exponent;
    while (scanf("%5ld%5ldw^%4ld", &term.plain, &term.surd, &exponent) == 3) {
        if (norm(term) == 0) {
            puts(ED_SINGULAR);
            return 4;
        }
        long period = order(term);
        exponent = period + exponent % period;
        running = multiply(running, power(term, exponent));
        printf("norm %ld, order %ld: %ld%+ldw\n", norm(term), period, running.plain, running.surd);
    }
    return running.surd % 3;
}
