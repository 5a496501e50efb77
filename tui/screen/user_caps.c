#include "tui/screen/user_caps.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

/* With a NULL name, it only asks about the current locale. */
static bool use_utf8_locale(const char *name)
{
    return setlocale(LC_CTYPE, name) && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

koma_display_caps caps_for_terminal(void)
{
    return (koma_display_caps){.ascii = !use_utf8_locale("")};
}

void locale_use_utf8(void)
{
    /* macOS knows only the last name. */
    if (!use_utf8_locale(NULL) && !use_utf8_locale("C.UTF-8"))
        use_utf8_locale("UTF-8");
}
