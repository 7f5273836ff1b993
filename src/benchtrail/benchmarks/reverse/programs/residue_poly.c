#include <stdio.h>

#define PRIME ED_PRIME
#define MAX_DEGREE ED_MAX_DEGREE

struct poly {
    int size;
    int terms[2 * MAX_DEGREE + 1];
};

static const struct poly zero;
static const struct poly variable = {2, {0, 1}};
static const int anchor[] = {ED_ANCHOR};

static int inverse(int value)
{
    if (value == 1)
        return 1;
    return (PRIME - PRIME / value) * inverse(PRIME % value) % PRIME;
}

static struct poly trimmed(struct poly p)
{
    while (p.size > 0 && p.terms[p.size - 1] == 0)
        p.size--;
    return p;
}

static void accumulate(struct poly *sum, const struct poly *p, int factor, int shift)
{
    for (int i = 0; i < p->size; i++) {
        int *term = &sum->terms[i + shift];
        *term = (*term + p->terms[i] * factor) % PRIME;
    }
    sum->size = sizeof sum->terms / sizeof *sum->terms;
    *sum = trimmed(*sum);
}

static struct poly divide(struct poly *rest, struct poly divisor)
{
    struct poly quotient = {.size = rest->size};
    int scale = inverse(divisor.terms[divisor.size - 1]);
    while (rest->size >= divisor.size) {
        int shift = rest->size - divisor.size;
        int factor = rest->terms[rest->size - 1] * scale % PRIME;
        quotient.terms[shift] = factor;
        accumulate(rest, &divisor, PRIME - factor, shift);
    }
    return trimmed(quotient);
}

static struct poly multiply(struct poly a, struct poly b, struct poly modulus)
{
    struct poly product = zero;
    for (int i = 0; i < b.size; i++)
        accumulate(&product, &a, b.terms[i], i);
    divide(&product, modulus);
    return product;
}

static struct poly power(struct poly base, int exponent, struct poly modulus)
{
    if (exponent == 1)
        return base;
    struct poly half = power(base, exponent / 2, modulus);
    struct poly square = multiply(half, half, modulus);
    return exponent % 2 == 0 ? square : multiply(square, base, modulus);
}

static struct poly common_factor(struct poly a, struct poly b)
{
    if (b.size == 0)
        return a;
    divide(&a, b);
    return common_factor(b, a);
}

static void print(const char *caption, struct poly p)
{
    printf("%s", caption);
    for (int i = p.size - 1; i >= 0; i--) {
        int term = p.terms[i] > PRIME / 2 ? p.terms[i] - PRIME : p.terms[i];
        printf(" %+d%c%d", term, ED_VARIABLE, i);
    }
    putchar('\n');
}

static int split(struct poly p)
{
    struct poly orbit = variable;
    int groups = 0;
    for (int degree = 1; 2 * degree < p.size; degree++) {
        orbit = power(orbit, PRIME, p);
        struct poly difference = orbit;
        accumulate(&difference, &variable, PRIME - 1, 0);
        struct poly group = common_factor(p, difference);
        if (group.size > 1) {
            printf("degree %d", degree);
            print(":", group);
            p = divide(&p, group);
            groups++;
        }
    }
    print("rest:", p);
    return groups;
}

static struct poly anchor_modulo(struct poly modulus)
{
    struct poly value = zero;
    for (int i = 0; i < 4; i++) {
        value = multiply(value, variable, modulus);
        accumulate(&value, &variable, anchor[i], 0);
    }
    return value;
}

static int read_poly(struct poly *p)
{
    int value;
    while (scanf("%6d", &value) == 1) {
        if (p->size > MAX_DEGREE)
            return 7;
        value += p->size * ED_TILT;
        p->terms[p->size++] = (value % PRIME + PRIME) % PRIME;
    }
    *p = trimmed(*p);
    if (getchar() != ']')
        return 8;
    return p->size < 2 ? 9 : 0;
}

int main(void)
{
    int groups = 0;
    char opening;
    while (scanf(" %c", &opening) == 1 && opening == '[') {
        struct poly p = zero;
        int status = read_poly(&p);
        if (status != 0)
            return status;
        groups += split(p);
        print(ED_CAPTION, power(anchor_modulo(p), ED_EXPONENT, p));
    }
    return groups % 6;
}
