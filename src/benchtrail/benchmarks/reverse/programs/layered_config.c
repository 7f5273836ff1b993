#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct section {
    char name[ED_NAME + 1];
    struct section *parent;
};

struct setting {
    const struct section *owner;
    char key[ED_NAME + 1];
    char value[ED_VALUE + 1];
    int locked;
};

static struct section sections[ED_SECTIONS] = {{ED_ROOT, NULL}};
static struct setting settings[ED_SETTINGS];
static int section_count = 1;
static int setting_count;
static int line_number;

static void fail(int status)
{
    printf("line %d: error\n", line_number);
    exit(status);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

static const char *read_name(const char *text, char *name)
{
    int length = 0;

    for (text = skip_blanks(text); isalnum((unsigned char)*text); text++) {
        if (length == ED_NAME)
            fail(1);
        name[length++] = tolower((unsigned char)*text);
    }
    if (length == 0)
        fail(2);
    name[length] = '\0';
    return skip_blanks(text);
}

static struct section *find_section(const char *name)
{
    for (int i = section_count - 1; i >= 0; i--) {
        if (strcmp(sections[i].name, name) == 0)
            return &sections[i];
    }
    return NULL;
}

static struct setting *find_setting(const struct section *section, const char *key)
{
    for (; section != NULL; section = section->parent) {
        for (int i = setting_count - 1; i >= 0; i--) {
            if (settings[i].owner == section && strcmp(settings[i].key, key) == 0)
                return &settings[i];
        }
    }
    return NULL;
}

static struct section *open_section(const char *text)
{
    struct section fresh = {.parent = sections};
    char parent[ED_NAME + 1];

    text = read_name(text, fresh.name);
    if (*text == ED_INHERITS) {
        text = read_name(text + 1, parent);
        fresh.parent = find_section(parent);
    }
    if (*text != ']' || fresh.parent == NULL)
        fail(3);
    struct section *known = find_section(fresh.name);
    if (known != NULL)
        return known;
    if (section_count == ED_SECTIONS)
        fail(4);
    sections[section_count] = fresh;
    return &sections[section_count++];
}

static void assign(const struct section *section, const char *text)
{
    struct setting fresh = {.owner = section};

    text = read_name(text, fresh.key);
    int mode = *text;
    if (mode == '+' || mode == '?' || mode == '!')
        text++;
    if (*text != '=')
        fail(5);
    struct setting *visible = find_setting(section, fresh.key);
    if (visible != NULL && (visible->locked || mode == '?'))
        return;
    if (visible != NULL && mode == '+')
        strcpy(fresh.value, visible->value);
    text = skip_blanks(text + 1);
    if (strlen(fresh.value) + strlen(text) > ED_VALUE)
        fail(6);
    strcat(fresh.value, text);
    fresh.locked = mode == '!';
    if (visible == NULL || visible->owner != section) {
        if (setting_count == ED_SETTINGS)
            fail(7);
        visible = &settings[setting_count++];
    }
    *visible = fresh;
}

static void expand(const struct section *section, const char *text, int *budget)
{
    char key[ED_NAME + 1];

    while (*text != '\0') {
        if (*text != ED_SIGIL || *++text == ED_SIGIL) {
            putchar(*text++);
            continue;
        }
        text = read_name(text, key);
        const struct setting *setting = find_setting(section, key);
        if (--*budget < 0)
            fail(8);
        if (setting == NULL)
            printf("<%s>", key);
        else
            expand(section, setting->value, budget);
    }
}

static void print_section(const struct section *section)
{
    for (int i = 0; i < setting_count; i++) {
        const struct setting *setting = find_setting(section, settings[i].key);
        int budget = ED_BUDGET;
        if (setting != &settings[i])
            continue;
        printf("%s.%s%c", section->name, setting->key, setting->owner == section ? '=' : '~');
        expand(section, setting->value, &budget);
        putchar('\n');
    }
}

int main(void)
{
    const struct section *current = sections;
    char line[256];

    while (fgets(line, sizeof line, stdin) != NULL) {
        line_number++;
        line[strcspn(line, ED_LINE_ENDS)] = '\0';
        const char *text = skip_blanks(line);
        if (*text == '[')
            current = open_section(text + 1);
        else if (*text != '\0')
            assign(current, text);
    }
    for (int i = 0; i < section_count; i++)
        print_section(&sections[i]);
    return 0;
}
