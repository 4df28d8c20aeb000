/* The files here are all that the headers of whisper.cpp need of a C library. */
typedef struct FILE FILE;
