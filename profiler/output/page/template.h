// The page without its data, which cmake/Embed.cmake makes of profiler/output/page/assets/.
#ifndef PROFILER_OUTPUT_PAGE_TEMPLATE_H
#define PROFILER_OUTPUT_PAGE_TEMPLATE_H

// Where the data goes.
#define PAGE_DATA_MARK "/* DATA */"

// UTF-8, with a NUL after it.
extern const unsigned char PAGE_TEMPLATE[];

#endif
