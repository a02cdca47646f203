/* The process that stands between Truetick and a program, so that nothing of the program outlives either. */
#ifndef TT_OUTSIDE_WARDEN_H
#define TT_OUTSIDE_WARDEN_H

enum { TT_LIFELINE = 3, TT_WARDEN_FILES };

/* For a child that has just been forked. Runs the command by the shell, with the first three files as its
 * standard streams, until the shell exits or the lifeline is cut. Then it kills every descendant, and writes
 * the shell's wait status to the lifeline as an int. */
_Noreturn void tt_warden_run(const char *command, const int files[TT_WARDEN_FILES]);

#endif
