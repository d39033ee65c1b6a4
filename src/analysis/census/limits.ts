/** The side of the square that an object must stay within, for twice its period if it travels. */
export const MAX_OBJECT_SIDE = 128;
export const MAX_OBJECT_PERIOD = 128;
