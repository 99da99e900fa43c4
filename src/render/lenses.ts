/** Degrees of vertical field of view: from afar, and from a place in the world. */
export const FAR_FOV = 28;
export const NEAR_FOV = 50;
/** The compass bearing from the world to a far camera: south-south-east, so north is roughly up. */
export const FAR_BEARING = 152;
