export const Platform = {
  isDesktop: false,
  isDesktopApp: false,
  isMobile: true,
  isMobileApp: true,
  isPhone: false,
  isTablet: false,
  isMacOS: false,
  isWin: false,
  isLinux: true,
};
