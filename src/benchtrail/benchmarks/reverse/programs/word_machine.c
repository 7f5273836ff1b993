#include <stdint.h>
#include <stdio.h>

#define CODE_WORDS ED_CODE_WORDS
#define CELLS ED_CELLS
#define CALLS ED_CALLS

enum operation { LOAD, ADD, SUBTRACT, SCALE, ROTATE, STORE, FETCH, BRANCH, CALL, RETURN, EMIT, DIVIDE };
enum status { FINISHED, RUNNING, BAD_OPCODE, BAD_CALL, BAD_DIVISOR, EXHAUSTED, TOO_LONG };

struct instruction {
    int operation;
    int target;
    int source;
    int immediate;
};

struct machine {
    uint16_t registers[4];
    uint16_t memory[CELLS];
    int returns[CALLS];
    int depth;
    int counter;
    int flag;
};

static const unsigned char opcodes[] = {ED_OPCODES};
static uint16_t code[CODE_WORDS];
static int length;

static struct instruction decode(unsigned word)
{
    struct instruction in;
    in.operation = 0;
    while (in.operation <= DIVIDE && opcodes[in.operation] != (word & 15))
        in.operation++;
    in.target = (word >> 4) & 3;
    in.immediate = (word >> 6) & 255;
    in.source = word >> 14;
    return in;
}

static uint16_t rotate(struct machine *m, unsigned value, int count)
{
    for (; count > 0; count--) {
        value = value << 1 | (unsigned)m->flag;
        m->flag = (value >> 16) & 1;
    }
    return (uint16_t)value;
}

static enum status compute(struct machine *m, struct instruction in)
{
    uint16_t *target = &m->registers[in.target];
    unsigned operand = m->registers[in.source];
    switch (in.operation) {
    case LOAD:
        *target = (uint16_t)(in.immediate ^ ED_LOAD_MASK);
        break;
    case ADD:
        *target += operand + in.immediate + m->flag;
        break;
    case SUBTRACT:
        m->flag = *target < operand;
        *target -= operand;
        break;
    case SCALE:
        *target = (uint16_t)(*target * operand >> ED_POINT);
        break;
    case ROTATE:
        *target = rotate(m, operand, in.immediate % 7);
        break;
    case STORE:
        m->memory[(operand + in.immediate) % CELLS] = *target;
        break;
    case FETCH:
        *target ^= m->memory[in.immediate % CELLS];
        break;
    case EMIT:
        printf("%u\n", *target);
        break;
    case DIVIDE:
        if (operand == 0)
            return BAD_DIVISOR;
        m->flag = *target % operand == 0;
        *target = *target / operand + in.immediate;
        break;
    default:
        return BAD_OPCODE;
    }
    return RUNNING;
}

static enum status step(struct machine *m)
{
    if (m->counter >= length)
        return FINISHED;
    struct instruction in = decode(code[m->counter++]);
    if (in.operation == BRANCH) {
        if (m->flag == in.target % 2)
            m->counter = in.immediate;
    } else if (in.operation == CALL) {
        if (m->depth == CALLS)
            return BAD_CALL;
        m->returns[m->depth++] = m->counter;
        m->counter += in.source;
    } else if (in.operation == RETURN) {
        if (m->depth > 0)
            m->counter = m->returns[--m->depth];
    } else {
        return compute(m, in);
    }
    return RUNNING;
}

static void dump(const struct machine *m)
{
    printf("@%d %c depth %d:", m->counter, m->flag ? 'F' : '-', m->depth);
    for (int i = 0; i < 4; i++)
        printf(" %04x", m->registers[i]);
    for (int i = 0; i < CELLS; i++)
        if (m->memory[i] != 0)
            printf(" [%d]=%x", i, m->memory[i]);
    putchar('\n');
}

int main(void)
{
    struct machine m = {.registers = {ED_REGISTERS}};
    unsigned word;
    while (scanf("%4x", &word) == 1) {
        if (length == CODE_WORDS)
            return TOO_LONG;
        code[length++] = (uint16_t)word;
    }
    enum status status = RUNNING;
    int steps = 0;
    while (status == RUNNING)
        status = ++steps > ED_STEPS ? EXHAUSTED : step(&m);
    printf("%d steps\n", steps);
    dump(&m);
    return status;
}
