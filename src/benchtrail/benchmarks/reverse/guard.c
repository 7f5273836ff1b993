/* Preloaded into every program that is judged. Before the program's first instruction, it leaves it only standard input,
 * standard output and memory. So the program cannot wait, escape its timer, or turn data into machine code, and its
 * CPU time is all that needs a limit. It calls nothing in libc, which the program could replace.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define RETURN(action) BPF_STMT(BPF_RET | BPF_K, action)
#define REFUSE (SECCOMP_RET_ERRNO | EPERM)
#define IF_CALL(name, length) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##name, 0, length)
#define ALLOW(name) IF_CALL(name, 1), RETURN(SECCOMP_RET_ALLOW)
#define BY_ARGUMENT(name, index, test, value, then, otherwise) \
    IF_CALL(name, 4), LOAD(args[index]), BPF_JUMP(BPF_JMP | test | BPF_K, value, 0, 1), RETURN(then), RETURN(otherwise)

static const struct sock_filter rules[] = {
    LOAD(arch),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
    RETURN(SECCOMP_RET_KILL),
    LOAD(nr),
    ALLOW(read), ALLOW(readv), ALLOW(write), ALLOW(writev), ALLOW(lseek), ALLOW(fstat), ALLOW(close),
    ALLOW(brk), ALLOW(munmap), ALLOW(mremap), ALLOW(sysinfo), ALLOW(exit), ALLOW(exit_group),
    BY_ARGUMENT(mmap, 2, BPF_JSET, PROT_EXEC, SECCOMP_RET_KILL, SECCOMP_RET_ALLOW),
    BY_ARGUMENT(mprotect, 2, BPF_JSET, PROT_EXEC, SECCOMP_RET_KILL, SECCOMP_RET_ALLOW),
    BY_ARGUMENT(futex, 1, BPF_JEQ, FUTEX_WAKE_PRIVATE, SECCOMP_RET_ALLOW, REFUSE),
    BY_ARGUMENT(fcntl, 1, BPF_JEQ, F_GETFL, SECCOMP_RET_ALLOW, REFUSE),
    RETURN(REFUSE),
};

static long now = 1000000000;

static long call(long number, long first, long second, long third)
{
    register long fourth __asm__("r10") = 0;
    register long fifth __asm__("r8") = 0;

    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third), "r"(fourth), "r"(fifth)
                     : "rcx", "r11", "memory");
    return number;
}

__attribute__((constructor)) static void confine(int count, char **arguments, char **environment)
{
    struct sock_fprog filter = {sizeof rules / sizeof *rules, (struct sock_filter *)rules};

    (void)count, (void)arguments;
    now += (environment[1][sizeof "TRIAL"] - '0') * 123456789L;
    if (call(SYS_prctl, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (long)&filter) != 0)
        call(SYS_exit_group, 126, 0, 0);
}

/* No file can be opened, but these ways of naming the standard streams still work. */

static int same(const char *first, const char *second)
{
    while (*first && *first == *second)
        first++, second++;
    return *first == *second;
}

FILE *fopen(const char *restrict path, const char *restrict mode)
{
    (void)mode;
    return same(path, "/dev/stdin") ? stdin : same(path, "/dev/stdout") ? stdout : NULL;
}

FILE *freopen(const char *restrict path, const char *restrict mode, FILE *restrict stream)
{
    return !path || fopen(path, mode) == stream ? stream : NULL;
}

/* The clock stands still, so an answer that reads it gets the same score on any day. */

time_t time(time_t *result)
{
    return result ? (*result = now) : now;
}

clock_t clock(void)
{
    return now;
}

pid_t getpid(void)
{
    return now % 30000;
}

int gettimeofday(struct timeval *restrict result, __timezone_ptr_t zone)
{
    (void)zone;
    *result = (struct timeval){now, now % 1000000};
    return 0;
}

int clock_gettime(clockid_t which, struct timespec *result)
{
    (void)which;
    *result = (struct timespec){now, now % 1000000000};
    return 0;
}
