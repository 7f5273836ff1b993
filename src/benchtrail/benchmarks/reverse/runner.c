/* Runs /in/program once for each input, inside the sandbox. It is never given an expected output.
 *
 * Usage:   runner CPU_MS OUTPUT_BYTES MEMORY_BYTES MOST_TIMEOUTS TRIAL
 * Reads:   for each input, a 32-bit length and the bytes.
 * Writes:  for each input that it ran, the wait status, CPU microseconds and a length (32 bits each), and the output.
 *
 * Trial 0 has fixed addresses and a fixed clock. Any other has different ones, to expose a program that depends on them.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static long cpu_ms, output_bytes, memory_bytes, trial;
static char buffer[65536];

static void require(int held, const char *what)
{
    if (!held) {
        perror(what);
        exit(1);
    }
}

static void limit(int resource, rlim_t value)
{
    struct rlimit both = {value, value};
    require(setrlimit(resource, &both) == 0, "setrlimit");
}

static void become_program(int input, int output)
{
    char *arguments[] = {"program", NULL};
    char *environment[] = {"LD_PRELOAD=/in/guard.so", trial ? "TRIAL=1" : "TRIAL=0", NULL};
    struct itimerval timer = {.it_value = {cpu_ms / 1000, cpu_ms % 1000 * 1000}};
    sigset_t none;

    /* Signals that the host ignores or blocks would stay so here. */
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGPROF, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    dup2(input, 0);
    dup2(output, 1);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), 2);
    limit(RLIMIT_FSIZE, output_bytes);
    limit(RLIMIT_AS, memory_bytes);
    if (!trial)
        personality(ADDR_NO_RANDOMIZE);
    setitimer(ITIMER_PROF, &timer, NULL);
    execve("/in/program", arguments, environment);
    _exit(127);
}

static int read_input(uint32_t length)
{
    int input = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);

    require(input >= 0, "memfd_create");
    while (length > 0) {
        size_t got = fread(buffer, 1, length < sizeof buffer ? length : sizeof buffer, stdin);
        require(got > 0 && write(input, buffer, got) == (ssize_t)got, "input");
        length -= got;
    }
    fcntl(input, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW);
    lseek(input, 0, SEEK_SET);
    return input;
}

static int run_one(uint32_t length)
{
    int input = read_input(length);
    int output = memfd_create("output", MFD_CLOEXEC);
    int status;
    struct rusage used;
    uint32_t header[3];
    ssize_t got;
    pid_t child = fork();

    require(output >= 0 && child >= 0, "fork");
    if (child == 0)
        become_program(input, output);
    require(wait4(child, &status, 0, &used) == child, "wait4");
    header[0] = status;
    header[1] = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    header[2] = lseek(output, 0, SEEK_END);
    fwrite(header, sizeof header, 1, stdout);
    lseek(output, 0, SEEK_SET);
    while ((got = read(output, buffer, sizeof buffer)) > 0)
        fwrite(buffer, 1, got, stdout);
    require(fflush(stdout) == 0, "output");
    close(input);
    close(output);
    return status;
}

int main(int count, char **arguments)
{
    uint32_t length;
    long timeouts_left;

    require(count == 6, "usage");
    cpu_ms = atol(arguments[1]);
    output_bytes = atol(arguments[2]);
    memory_bytes = atol(arguments[3]);
    timeouts_left = atol(arguments[4]);
    trial = atol(arguments[5]);
    while (timeouts_left > 0 && fread(&length, sizeof length, 1, stdin) == 1) {
        int status = run_one(length);
        timeouts_left -= WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF;
    }
    return 0;
}
