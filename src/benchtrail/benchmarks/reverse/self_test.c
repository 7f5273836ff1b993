/* Echoes a byte, and says whether the guard is in force. */
#include <fcntl.h>
#include <stdio.h>

int main(void)
{
    printf("%c %s", getchar(), open("/dev/null", O_RDONLY) >= 0 ? "free" : "confined");
    return 7;
}
