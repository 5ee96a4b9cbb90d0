/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  serverExternalPackages: ["libsql", "@prisma/adapter-libsql"],
  turbopack: { root: import.meta.dirname },
  experimental: { authInterrupts: true },
  images: { unoptimized: true },
  // `npm run typecheck` does this, and a user's first `npm start` should not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
