/* The C API of halma: rules, records and an engine for Halma and its family. It is C99.
 *
 * - Each call that can fail returns a status. halma_message() then names the cause, and nothing has changed.
 * - Text is UTF-8. Seat 0 is A. A flag is 0 for false.
 * - Text and lists come back in your buffer. `needed` may be NULL, and otherwise gets the number of items, which
 *   for text includes the final zero. If they do not fit, the status is HALMA_SHORT_BUFFER, and the buffer holds at
 *   most an empty text. So a NULL buffer of size 0 asks for the size.
 * - Use a handle from one thread at a time, except in halma_engine_stop. Handles do not depend on each other.
 * - A callback runs on the caller's thread, and must not free the engine that has called it.
 * - Later releases add functions and statuses. They never change a function, a number or a struct that is here.
 */
#ifndef HALMA_HALMA_H
#define HALMA_HALMA_H

/* NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C */
#include <stddef.h>
#include <stdint.h>

#if defined(HALMA_EXPORTING) && defined(_WIN32)
#define HALMA_API __declspec(dllexport)
#elif defined(HALMA_EXPORTING)
#define HALMA_API __attribute__((visibility("default"), used))
#else
#define HALMA_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ---- */

typedef int32_t halma_status;
enum {
  HALMA_OK = 0,
  HALMA_BAD_VARIANT = 1,
  HALMA_BAD_FEN = 2,
  HALMA_BAD_MOVE = 3,
  HALMA_BAD_STATE = 4,    /* such as a move after the end */
  HALMA_BAD_ARGUMENT = 5, /* such as NULL, or a number out of range */
  HALMA_BAD_FILE = 6,     /* a record, weights, a table or a book */
  HALMA_SHORT_BUFFER = 7,
  HALMA_NO_MEMORY = 8,
  HALMA_STOPPED = 9,
  HALMA_FAILED = 10 /* anything else */
};

/* Such as "0.1.0". */
HALMA_API const char* halma_version(void);
/* Why this thread's latest failed call failed. It lasts until the next one fails. */
HALMA_API const char* halma_message(void);

/* Runs every few hundredths of a second during a long call. Anything but 0 stops the call. */
typedef int32_t (*halma_should_stop)(void* context);

/* ---- Variants and boards ---- */

enum { HALMA_MAX_SEATS = 6, HALMA_MAX_SQUARES = 256, HALMA_MAX_MOVES = 1775, HALMA_NONE = -1 };

/* The texts last as long as the library. */
typedef struct halma_preset {
  const char* name;
  const char* title;
  const char* summary;
} halma_preset;

HALMA_API halma_status halma_presets(halma_preset* presets, size_t capacity, size_t* needed);

/* A position with its history. Every move is checked. */
typedef struct halma_game halma_game;

/* The variant is a preset and any options, as in "halma,vacate=40". With a NULL `fen` the game is at its start. */
HALMA_API halma_status halma_game_new(const char* variant, const char* fen, halma_game** game);
/* `pieces` has an entry for each of halma_game_squares: the seat whose piece stands there, or HALMA_NONE. */
HALMA_API halma_status halma_game_from_pieces(const char* variant, const int32_t* pieces, size_t count, int32_t turn,
                                              int32_t move_number, halma_game** game);
HALMA_API halma_status halma_game_copy(const halma_game* game, halma_game** copy);
/* Every _free function takes NULL, and then does nothing. */
HALMA_API void halma_game_free(halma_game* game);

HALMA_API halma_status halma_game_variant(const halma_game* game, char* text, size_t size, size_t* needed);
/* The variant for a new game that is to find a winner: the game's, with win=filled where a loser could spoil it. */
HALMA_API halma_status halma_game_match_variant(const halma_game* game, char* text, size_t size, size_t* needed);
/* Every option, whether the preset or the variant's text has set it: "size=16,pieces=19,...". */
HALMA_API halma_status halma_game_options(const halma_game* game, char* text, size_t size, size_t* needed);

typedef struct halma_square {
  char name[4];  /* such as "c3" */
  int32_t x, y;  /* from 0, at the bottom left; axial coordinates on the star */
  int32_t home;  /* bit n is set if it is in seat n's home */
  int32_t goal;  /* the same for goals */
  int32_t piece; /* the seat whose piece stands there, or HALMA_NONE */
} halma_square;

/* By rank, and then by file. Everywhere else a square is its index in this list. */
HALMA_API halma_status halma_game_squares(const halma_game* game, halma_square* squares, size_t capacity,
                                          size_t* needed);

typedef struct halma_point {
  double x, y;
} halma_point;

/* Where to draw each square, with y upward. Squares that are side by side are 1 apart. */
HALMA_API halma_status halma_game_centres(const halma_game* game, halma_point* centres, size_t capacity,
                                          size_t* needed);
/* For each square in turn, its neighbour in each of the board's 4, 6 or 8 directions, anticlockwise from the right, or
 * HALMA_NONE. */
HALMA_API halma_status halma_game_neighbours(const halma_game* game, int32_t* squares, size_t capacity, size_t* needed);
/* For each square, the steps from it to the nearest square of the seat's goal. */
HALMA_API halma_status halma_game_steps_to_goal(const halma_game* game, int32_t seat, int32_t* steps, size_t capacity,
                                                size_t* needed);
/* For each square, its mirror image. If the variant has no symmetry, that is the square itself. */
HALMA_API halma_status halma_game_mirror_squares(const halma_game* game, int32_t* squares, size_t capacity,
                                                 size_t* needed);

/* ---- Positions ---- */

typedef struct halma_state {
  uint64_t key; /* a hash of the pieces and the turn, the same in every process and release */
  int32_t players;
  int32_t size; /* x and y are below this, which on an oblong board is the longer side */
  int32_t is_star;
  int32_t turn;
  int32_t move_number;
  int32_t plies; /* played since the first position */
  int32_t is_over;
  int32_t awaits_last_reply; /* under equal_moves */
  int32_t is_jump_forced;    /* under forced_jump */
  /* By seat. */
  int32_t moves_made[HALMA_MAX_SEATS];      /* while it is playing, as vacate counts them */
  int32_t partners[HALMA_MAX_SEATS];        /* without teams, the seat itself */
  int32_t has_finished[HALMA_MAX_SEATS];    /* it has arrived, is out, or is the last one left */
  int32_t distances_to_go[HALMA_MAX_SEATS]; /* the steps from each piece to the nearest square of the goal, added up */
} halma_state;

typedef struct halma_outcome {
  int32_t winners;                 /* bit n is set if seat n has won; 0 in a draw */
  int32_t places[HALMA_MAX_SEATS]; /* by seat, from 1 */
  char reason[16];                 /* "goal", "vacate", "repetition" or "move_limit" */
} halma_outcome;

HALMA_API halma_status halma_game_state(const halma_game* game, halma_state* state);
/* While the game goes on it is all zeros, so the reason is empty. */
HALMA_API halma_status halma_game_outcome(const halma_game* game, halma_outcome* outcome);
HALMA_API halma_status halma_game_fen(const halma_game* game, char* text, size_t size, size_t* needed);
HALMA_API halma_status halma_game_first_fen(const halma_game* game, char* text, size_t size, size_t* needed);
/* The board in plain letters. */
HALMA_API halma_status halma_game_diagram(const halma_game* game, char* text, size_t size, size_t* needed);

/* The seat whose piece stands on the square, or HALMA_NONE. */
HALMA_API halma_status halma_game_piece_at(const halma_game* game, int32_t square, int32_t* seat);
/* The same for each square, as halma_game_from_pieces takes it. */
HALMA_API halma_status halma_game_pieces(const halma_game* game, int32_t* pieces, size_t capacity, size_t* needed);

/* A set of squares: square n is bit n % 64 of word n / 64. */
typedef struct halma_bitboard {
  uint64_t words[4];
} halma_bitboard;
#define HALMA_BITBOARD_HAS(bitboard, square) ((int)((bitboard).words[(square) / 64] >> (square) % 64 & 1))

HALMA_API halma_status halma_game_bitboard(const halma_game* game, int32_t seat, halma_bitboard* pieces);
/* A key that is the same for a position and its mirror image. */
HALMA_API halma_status halma_game_canonical_key(const halma_game* game, uint64_t* key);
/* A new game, with every move mirrored. HALMA_BAD_VARIANT if the variant has no symmetry. */
HALMA_API halma_status halma_game_mirrored(const halma_game* game, halma_game** image);

/* ---- Moves ---- */

/* A move is its two ends, whatever chain joins them. */
typedef int32_t halma_move;
enum { HALMA_PASS = -1, HALMA_MOVE_TEXT_SIZE = 8 };
#define HALMA_MOVE(start, end) (256 * (start) + (end))
#define HALMA_MOVE_START(move) ((move) / 256)
#define HALMA_MOVE_END(move) ((move) % 256)

/* In ascending order. A blocked player has only the pass, and a finished game no move. */
HALMA_API halma_status halma_game_legal_moves(const halma_game* game, halma_move* moves, size_t capacity,
                                              size_t* needed);
/* Those of the piece on this square. None unless it is the mover's. */
HALMA_API halma_status halma_game_moves_from(const halma_game* game, int32_t square, halma_move* moves, size_t capacity,
                                             size_t* needed);
/* Those that bring a piece nearer to the goal or deeper into it, or all of them if there is no such move. */
HALMA_API halma_status halma_game_forward_moves(const halma_game* game, halma_move* moves, size_t capacity,
                                                size_t* needed);
/* For input hop by hop. `chain` is a piece's square and its landings so far. It gives the squares one hop further where
 * the chain has not been, and on or beyond which the move can legally end. None unless the chain has only hops. */
HALMA_API halma_status halma_game_onward_hops(const halma_game* game, const int32_t* chain, size_t length,
                                              int32_t* squares, size_t capacity, size_t* needed);
HALMA_API halma_status halma_game_is_legal(const halma_game* game, halma_move move, int32_t* is_legal);
/* The moves played since the first position. */
HALMA_API halma_status halma_game_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed);
/* "c3-e5" or "pass". The move need not be legal now. */
HALMA_API halma_status halma_game_move_text(const halma_game* game, halma_move move, char* text, size_t size,
                                            size_t* needed);

/* For a move that is not legal, the next four give HALMA_BAD_MOVE with the reason, or after the end HALMA_BAD_STATE. */

/* Reads text such as "c3-e5", "C3E5", "a1-c3-e5" or "pass". */
HALMA_API halma_status halma_game_parse_move(const halma_game* game, const char* text, halma_move* move);
/* The start and every landing square of a shortest chain. A pass has none. */
HALMA_API halma_status halma_game_path(const halma_game* game, halma_move move, int32_t* squares, size_t capacity,
                                       size_t* needed);
HALMA_API halma_status halma_game_push(halma_game* game, halma_move move);
HALMA_API halma_status halma_game_push_text(halma_game* game, const char* text);
/* Takes back the last move. `move` gets it, and may be NULL. */
HALMA_API halma_status halma_game_pop(halma_game* game, halma_move* move);

/* ---- Perft and playouts ---- */

/* In every struct of options, a field that is 0 or NULL has its default, and so has all of a NULL struct. */
typedef struct halma_perft_options {
  int32_t threads;               /* 1 */
  int32_t hash_mb;               /* no table */
  halma_should_stop should_stop; /* the status is then HALMA_STOPPED */
  void* context;
} halma_perft_options;

/* The number of move sequences of exactly this length, ignoring repetition and the move limit. */
HALMA_API halma_status halma_game_perft(const halma_game* game, int32_t depth, const halma_perft_options* options,
                                        uint64_t* count);

typedef struct halma_playout_options {
  uint64_t seed;
  halma_should_stop should_stop; /* the status is then HALMA_STOPPED; it must not change or free the game */
  void* context;
} halma_playout_options;

/* Plays on `count` times by a quick, noisy racing policy, and gives each seat's share of the wins. They add up to 1. */
HALMA_API halma_status halma_game_playouts(const halma_game* game, int32_t count, const halma_playout_options* options,
                                           double* shares, size_t capacity, size_t* needed);

/* ---- The engine ---- */

/* It remembers earlier searches. On one thread, a limit by depth or nodes gives the same result on every platform. */
typedef struct halma_engine halma_engine;

typedef struct halma_engine_options {
  uint64_t seed;       /* for the choices of the levels below the highest */
  int32_t threads;     /* 1 */
  int32_t hash_mb;     /* 64 */
  int32_t level;       /* from 1, for a beginner, to 10, the default */
  int32_t is_classic;  /* the handcrafted evaluation, instead of the learned one */
  const void* weights; /* the content of a weights file, instead of the compiled-in ones; it is copied */
  size_t weights_size;
  const char* table_path; /* a solved table */
} halma_engine_options;

/* From the point of view of the seat to move. */
typedef struct halma_score {
  double expectation;   /* the points that it can expect against an equal, from 0 to 1 */
  int32_t lead;         /* in hundredths of a move */
  int32_t plies_to_end; /* 0 until it is proved; then +N wins in N plies, and -N loses */
} halma_score;

typedef struct halma_line {
  halma_score score;
  const halma_move* pv; /* the play that the engine expects; legal, and never empty */
  size_t length;
} halma_line;

/* Its pointers last until the engine's next search or review; in a callback, until that returns. */
typedef struct halma_result {
  uint64_t nodes;
  double seconds;
  halma_move move;
  int32_t depth;
  const halma_line* lines; /* best first, and never empty */
  size_t line_count;
} halma_result;

/* The first limit that is reached ends the search. With none, it takes one second. */
typedef struct halma_search {
  double seconds;
  uint64_t nodes;
  /* The mover's clock, in seconds, of which the engine takes a share. It counts if `has_clock` is set. */
  double clock, increment, overhead;
  int32_t has_clock;
  int32_t moves_to_go;
  int32_t depth;
  int32_t is_infinite;     /* with no other limit, it goes on until it is stopped or has proved the result */
  int32_t lines;           /* 1 */
  int32_t move_count;      /* with 0, all legal moves */
  const halma_move* moves; /* the first moves to choose from */
  /* After each depth. Anything but 0 stops the search. A stopped search succeeds, with what it has found. */
  int32_t (*on_progress)(void* context, const halma_result* result);
  halma_should_stop should_stop;
  void* context;
} halma_search;

HALMA_API halma_status halma_engine_new(const halma_engine_options* options, halma_engine** engine);
HALMA_API void halma_engine_free(halma_engine* engine);
HALMA_API halma_status halma_engine_search(halma_engine* engine, const halma_game* game, const halma_search* search,
                                           halma_result* result);
/* The score without a search. */
HALMA_API halma_status halma_engine_evaluate(halma_engine* engine, const halma_game* game, halma_score* score);
/* The mover's lead after each of halma_game_legal_moves, without a search, in hundredths of a move. */
HALMA_API halma_status halma_engine_evaluate_moves(halma_engine* engine, const halma_game* game, int32_t* leads,
                                                   size_t capacity, size_t* needed);
/* Stops the search or review that is running. Any thread may call it. `should_stop` also reaches one that is yet to
 * begin. */
HALMA_API halma_status halma_engine_stop(halma_engine* engine);
/* Forgets earlier searches. */
HALMA_API halma_status halma_engine_reset(halma_engine* engine);

/* ---- Opening books ---- */

/* It never changes, so any number of threads may use it at once. */
typedef struct halma_book halma_book;

/* From the content of a book's file. */
HALMA_API halma_status halma_book_new(const void* content, size_t size, halma_book** book);
/* A shipped book by its name, or else a file by its path. */
HALMA_API halma_status halma_book_open(const char* name_or_path, halma_book** book);
HALMA_API void halma_book_free(halma_book* book);
/* The name of the shipped book that fits the game's variant. It is empty if there is none. */
HALMA_API halma_status halma_game_shipped_book(const halma_game* game, char* text, size_t size, size_t* needed);
/* Any other call with a game that the book does not fit gives HALMA_BAD_ARGUMENT. */
HALMA_API halma_status halma_book_fits(const halma_book* book, const halma_game* game, int32_t* fits);

typedef struct halma_book_move {
  halma_score score; /* for the mover, backed up by minimax */
  const char* name;  /* of the opening that the move begins, or empty; it lasts as long as the library */
  halma_move move;
  int32_t has_score;                  /* a move that is known only from games has none */
  int32_t games, wins, draws, losses; /* of the games that were added to the book, for the mover */
  int32_t is_mirror_image;            /* of the move before it, in a symmetric position; it repeats those figures */
} halma_book_move;

/* The best first, and then those without a score. None outside the book. */
HALMA_API halma_status halma_book_moves(const halma_book* book, const halma_game* game, halma_book_move* moves,
                                        size_t capacity, size_t* needed);
/* The best moves in turn, for as long as the book has searched. */
HALMA_API halma_status halma_book_main_line(const halma_book* book, const halma_game* game, halma_move* moves,
                                            size_t capacity, size_t* needed);
/* Where the book has a move, a search with a limit, one line and all moves answers at once, with depth 0. The seed
 * chooses among the moves that are at most `variety` hundredths of a move worse than the best. With 0 it plays the
 * best. You may free the book before the engine. */
HALMA_API halma_status halma_engine_new_with_book(const halma_engine_options* options, const halma_book* book,
                                                  int32_t variety, halma_engine** engine);

/* ---- Review ---- */

enum { HALMA_UNMARKED = 0, HALMA_INACCURACY = 1, HALMA_MISTAKE = 2, HALMA_BLUNDER = 3 };

typedef struct halma_reviewed_move {
  halma_line played;
  halma_line best; /* the same, if nothing was better */
  double cost;     /* the mover's expected points that the move gives away */
  int32_t loss;    /* in hundredths of a move */
  int32_t mark;
  int32_t seat;
  int32_t move_number;
} halma_reviewed_move;

/* The limits are for each search. With none, it takes 0.2 seconds. */
typedef struct halma_review {
  double seconds;
  uint64_t nodes;
  /* After each move. Anything but 0 stops the review. A stopped review succeeds, with the moves that it has judged. */
  int32_t (*on_progress)(void* context, const halma_reviewed_move* move);
  halma_should_stop should_stop;
  void* context;
  int32_t depth;
} halma_review;

/* Its pointers last as long as those of a halma_result. */
typedef struct halma_report {
  double accuracy[HALMA_MAX_SEATS]; /* by seat, from 0 to 100; -1 for a seat that has not moved */
  const halma_reviewed_move* moves;
  size_t move_count;
} halma_report;

/* Judges every move of the game. It resets the engine first. */
HALMA_API halma_status halma_engine_review(halma_engine* engine, const halma_game* game, const halma_review* review,
                                           halma_report* report);

/* How well one seat has played. Each field is -1 if it has not moved. */
typedef struct halma_performance {
  double error_rate; /* the moves lost for each move played */
  double accuracy;   /* from 0 to 100 */
  int32_t level;     /* the engine level that errs as much */
} halma_performance;

/* `game` is the one that was reviewed. */
HALMA_API halma_status halma_report_performance(const halma_report* report, const halma_game* game, int32_t seat,
                                                halma_performance* performance);
/* How much a move matters. Sort the marked moves by it to have the worst first. The marks begin at 1, 2 and 4. */
HALMA_API halma_status halma_reviewed_move_severity(const halma_reviewed_move* move, double* severity);

/* ---- Records ---- */

/* A game with its variations, comments, tags and result. */
typedef struct halma_record halma_record;
/* Reads a text of records, move lists or FENs, one game at a time, and checks every move. */
typedef struct halma_reader halma_reader;

/* The text is copied. `variant` is for games that name none, and may be NULL. */
HALMA_API halma_status halma_reader_new(const char* text, size_t size, const char* variant, halma_reader** reader);
HALMA_API void halma_reader_free(halma_reader* reader);
/* A new record, or NULL after the last. After HALMA_BAD_FILE it reads no further. */
HALMA_API halma_status halma_reader_next(halma_reader* reader, halma_record** record);

/* The game is copied, and becomes the main line. */
HALMA_API halma_status halma_record_new(const halma_game* game, halma_record** record);
HALMA_API void halma_record_free(halma_record* record);
HALMA_API halma_status halma_record_text(const halma_record* record, char* text, size_t size, size_t* needed);
/* What the reader had to assume, such as the variant: a line for each, which goes after "assuming that". */
HALMA_API halma_status halma_record_assumptions(const halma_record* record, char* text, size_t size, size_t* needed);

/* Tags and comments may hold any character, zero too, so a setter takes the length in bytes, or -1 to go up to a zero.
 */

/* By convention the players are under their seats' letters, and the day under "Date". */
HALMA_API halma_status halma_record_tag_count(const halma_record* record, int32_t* count);
HALMA_API halma_status halma_record_tag_name(const halma_record* record, int32_t index, char* text, size_t size,
                                             size_t* needed);
HALMA_API halma_status halma_record_tag_value(const halma_record* record, int32_t index, char* text, size_t size,
                                              size_t* needed);
/* A NULL value removes the tag. */
HALMA_API halma_status halma_record_set_tag(halma_record* record, const char* name, int32_t name_length,
                                            const char* value, int32_t value_length);

typedef struct halma_ending {
  int32_t winners; /* bit n is set if seat n has won */
  int32_t seat;    /* the one that gave up, or HALMA_NONE */
  /* Empty while the game goes on. Otherwise that of a halma_outcome, "resignation", "forfeit" or "adjudication". */
  char reason[16];
} halma_ending;

HALMA_API halma_status halma_record_ending(const halma_record* record, halma_ending* ending);
/* Free text, such as "out of time". */
HALMA_API halma_status halma_record_ending_detail(const halma_record* record, char* text, size_t size, size_t* needed);
/* Declares an end off the board, or with NULL takes it back. A resignation or forfeit needs only its seat, and an
 * adjudication only its winners. `detail` may be NULL. An end on the board always follows the main line. */
HALMA_API halma_status halma_record_set_ending(halma_record* record, const halma_ending* ending, const char* detail,
                                               int32_t length);

/* A node is a position, and the move that led to it. Its number is never used for another. */
typedef int32_t halma_node;
enum { HALMA_ROOT = 0 };

/* A new game, with the moves up to the node. HALMA_NONE stands for the end of the main line. */
HALMA_API halma_status halma_record_game(const halma_record* record, halma_node node, halma_game** game);
/* The root has neither, and gives HALMA_BAD_ARGUMENT. */
HALMA_API halma_status halma_record_move(const halma_record* record, halma_node node, halma_move* move);
HALMA_API halma_status halma_record_parent(const halma_record* record, halma_node node, halma_node* parent);
/* The one that goes on with this line, and then the alternatives to it. */
HALMA_API halma_status halma_record_children(const halma_record* record, halma_node node, halma_node* children,
                                             size_t capacity, size_t* needed);
/* A new last child, even if there is one with that move. */
HALMA_API halma_status halma_record_add(halma_record* record, halma_node parent, halma_move move, halma_node* child);
/* The child with the move that the text stands for, which becomes the last one if it is new. */
HALMA_API halma_status halma_record_play(halma_record* record, halma_node parent, const char* text, halma_node* child);
/* Makes the node the first child of its parent. */
HALMA_API halma_status halma_record_promote(halma_record* record, halma_node node);
/* With all that follows it. */
HALMA_API halma_status halma_record_remove(halma_record* record, halma_node node);
/* Where there is no comment, the text is empty and `needed` is 0. Setting NULL removes it. */
HALMA_API halma_status halma_record_comment(const halma_record* record, halma_node node, char* text, size_t size,
                                            size_t* needed);
HALMA_API halma_status halma_record_set_comment(halma_record* record, halma_node node, const char* text,
                                                int32_t length);
/* Marks are text such as "?!" or "! $14", and empty for none. */
HALMA_API halma_status halma_record_marks(const halma_record* record, halma_node node, char* text, size_t size,
                                          size_t* needed);
HALMA_API halma_status halma_record_set_marks(halma_record* record, halma_node node, const char* text);
/* The mover's time left after the move, or HALMA_NONE. Setting NULL removes it. */
HALMA_API halma_status halma_record_clock(const halma_record* record, halma_node node, double* seconds);
HALMA_API halma_status halma_record_set_clock(halma_record* record, halma_node node, const double* seconds);

/* The review that the record holds, as far as it goes. Its pointers last until this is called again on the record. */
HALMA_API halma_status halma_record_review(halma_record* record, halma_report* report);
/* Stores a review of the main line's first moves in place of an earlier one, with a mark and the best line at each bad
 * move. NULL removes it. The user's own comments, marks and moves always stay. */
HALMA_API halma_status halma_record_set_review(halma_record* record, const halma_report* report);

/* ---- Descriptions ---- */

/* JSON text, for a program that shows a game. The fields are those of the browser board's API, and later releases may
 * add to them. */

/* The presets, the engine's levels, a review's marks and the style of the pictures. */
HALMA_API halma_status halma_describe(char* text, size_t size, size_t* needed);
/* The options, the squares and the camps. */
HALMA_API halma_status halma_game_describe_rules(const halma_game* game, char* text, size_t size, size_t* needed);
/* The position, with its legal moves and the moves that led to it. */
HALMA_API halma_status halma_game_describe(const halma_game* game, char* text, size_t size, size_t* needed);
/* The size of the board's picture, the squares' centres in it, and SVG for the empty board and each seat's piece. */
HALMA_API halma_status halma_game_describe_picture(const halma_game* game, int32_t is_flipped, int32_t has_coordinates,
                                                   char* text, size_t size, size_t* needed);
/* The main line, and the whole tree as a flat list. */
HALMA_API halma_status halma_record_describe(const halma_record* record, char* text, size_t size, size_t* needed);
/* The move that led to the node, with its chain, seat and number; null for the root. */
HALMA_API halma_status halma_record_describe_node(const halma_record* record, halma_node node, char* text, size_t size,
                                                  size_t* needed);
/* The variant, the size and how much search it has had. */
HALMA_API halma_status halma_book_describe(const halma_book* book, char* text, size_t size, size_t* needed);
/* halma_book_moves, with each move's path. */
HALMA_API halma_status halma_book_describe_moves(const halma_book* book, const halma_game* game, char* text,
                                                 size_t size, size_t* needed);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming) */

#endif
