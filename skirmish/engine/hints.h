/* Tells the C compiler that raising an exception is rare, so that it keeps that code out of the engine's loops. */
struct _object;
__attribute__((cold)) void PyErr_SetNone(struct _object *);
__attribute__((cold)) void PyErr_SetString(struct _object *, const char *);
__attribute__((cold)) struct _object *PyErr_Occurred(void);
