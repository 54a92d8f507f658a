// prettier-ignore
export default {
} as const;
