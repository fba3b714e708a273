// The page without its data, which cmake/Embed.cmake makes of report/assets/.
#ifndef REPORT_HTML_TEMPLATE_H
#define REPORT_HTML_TEMPLATE_H

// Where the data goes.
#define PAGE_DATA_MARK "/* DATA */"

// UTF-8, with a NUL after it.
extern const unsigned char PAGE_TEMPLATE[];

#endif
