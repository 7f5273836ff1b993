#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MAX_TASKS ED_MAX_TASKS
#define WORKERS 3

enum mark { FRESH, OPEN, CLOSED };

struct task {
    int effort;
    unsigned needs;
    enum mark mark;
    int urgency;
    int worker;
    int finish;
};

static const int speeds[WORKERS] = {ED_SPEEDS};
static struct task tasks[MAX_TASKS];
static int task_count;
static int free_at[WORKERS];
static int stints[WORKERS];

static int depends(int task, int on)
{
    return (tasks[task].needs >> on) & 1;
}

static int read_tasks(void)
{
    unsigned mentioned = 0;
    int effort;
    while (scanf("%3d", &effort) == 1) {
        if (task_count == MAX_TASKS)
            return 2;
        if (effort <= 0)
            return 3;
        struct task *task = &tasks[task_count++];
        int c;
        task->effort = effort;
        while ((c = getchar()) >= 'a' && c < 'a' + MAX_TASKS)
            task->needs |= 1u << (c - 'a');
        if (c != ';')
            return 4;
        mentioned |= task->needs;
    }
    return mentioned >> task_count == 0 ? 0 : 5;
}

static bool rate(int index)
{
    struct task *task = &tasks[index];
    if (task->mark != FRESH)
        return task->mark == CLOSED;
    task->mark = OPEN;
    int longest = 0;
    for (int next = 0; next < task_count; next++) {
        if (!depends(next, index))
            continue;
        if (!rate(next)) {
            printf("%c<", 'a' + next);
            return false;
        }
        if (tasks[next].urgency > longest)
            longest = tasks[next].urgency + ED_FAN_BONUS;
    }
    task->urgency = task->effort + longest;
    task->mark = CLOSED;
    return true;
}

static int pick_task(unsigned done)
{
    int best = task_count;
    for (int i = 0; i < task_count; i++) {
        if ((done >> i) & 1 || (tasks[i].needs & ~done) != 0)
            continue;
        if (best == task_count || tasks[i].urgency > tasks[best].urgency)
            best = i;
    }
    return best;
}

static int finish_time(int index, int worker)
{
    int start = free_at[worker];
    int handovers = 0;
    for (int i = 0; i < task_count; i++) {
        if (!depends(index, i))
            continue;
        if (tasks[i].finish >= start) {
            start = tasks[i].finish;
            handovers += tasks[i].worker != worker;
        }
    }
    start += handovers * ED_HANDOVER;
    int duration = (tasks[index].effort * 10 + speeds[worker] - 1) / speeds[worker];
    if (start % ED_SHIFT + duration > ED_SHIFT)
        duration += ED_OVERNIGHT;
    return start + duration;
}

static void assign(int index)
{
    struct task *task = &tasks[index];
    for (int worker = 1; worker < WORKERS; worker++)
        if (finish_time(index, worker) <= finish_time(index, task->worker))
            task->worker = worker;
    task->finish = finish_time(index, task->worker);
    free_at[task->worker] = task->finish;
    if (++stints[task->worker] % ED_STAMINA == 0)
        free_at[task->worker] += task->effort / 2;
    printf("%c (%d): %s %d until %d\n", 'a' + index, task->urgency, ED_TITLE, task->worker + 1, task->finish);
}

int main(void)
{
    int status = read_tasks();
    if (status != 0) {
        printf("stopped at %d\n", task_count);
        return status;
    }
    for (int i = 0; i < task_count; i++) {
        if (!rate(i)) {
            printf("%c\n", 'a' + i);
            return 6;
        }
    }
    unsigned done = 0;
    int index;
    while ((index = pick_task(done)) < task_count) {
        assign(index);
        done |= 1u << index;
    }
    for (int worker = 0; worker < WORKERS; worker++)
        printf("%d by %d\n", stints[worker], free_at[worker]);
    return 0;
}
