/**
 * A budget counts processor time. A port that sleeps uses none, so time on the clock counts too, divided by this. No
 * machine is so busy that a program gets less than that share of it.
 */
export const WALL_FACTOR = 12;
