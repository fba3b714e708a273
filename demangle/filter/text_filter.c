// The filter for running text.
#include "demangle/filter/filter.h"

void text_filter_piece(ProcstatFilter *filter, Slice piece)
{
    Scanner *scanner = &filter->scanner;
    size_t sent = slice_take(piece, filter->sent_early).size;
    filter->sent_early -= sent;

    scanner_resume(scanner, piece);
    scanner->at = sent;
    for (Match match; scanner_next(scanner, &match); sent = match.end) {
        output_write(&filter->output, slice_skip(slice_take(piece, match.start), sent));
        if (scanner->line.is_json) {
            output_write_escaped(&filter->output, match.readable, "\"\\", '\\');
        } else {
            output_write(&filter->output, match.readable);
        }
    }
    output_write(&filter->output, slice_skip(piece, sent));
    scanner_pause(scanner);
}

void text_filter_send_early(ProcstatFilter *filter)
{
    Slice line = buffer_slice(&filter->line);
    size_t sent = filter->sent_early;
    filter->sent_early = opening_find(line, sent, filter->scanner.options);
    output_write(&filter->output, slice_skip(slice_take(line, filter->sent_early), sent));
}
